package org.limen.benchmarks;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import org.limen.api.service.Limen;
import org.limen.api.service.Registry;

/** Makes the call on each line of a file, on one thread, and prints its CPU seconds and the megabytes that it allocated. */
public final class Calls {
    private Calls() {}

    public static void main(String[] arguments) throws IOException {
        Limen platform = Registry.fromClassPath();
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            long nanos = thread.getCurrentThreadCpuTime();
            long bytes = thread.getCurrentThreadAllocatedBytes();
            ApiCall call = ApiCall.of(line, platform);
            call.perform(call.read());
            nanos = thread.getCurrentThreadCpuTime() - nanos;
            bytes = thread.getCurrentThreadAllocatedBytes() - bytes;
            System.out.println((double) nanos / 1e9 + " " + (double) bytes / 1e6);
        }
    }
}
