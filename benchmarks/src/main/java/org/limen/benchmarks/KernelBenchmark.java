package org.limen.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.limen.api.model.Document;
import org.limen.api.service.Limen;
import org.limen.api.service.Registry;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Runs a network that is already read. Iterations take the calls of a file in turns, so that all share one warm JVM. */
@State(Scope.Thread)
public class KernelBenchmark {
    @Param("calls.txt")
    public String file = "";

    private final Deque<ApiCall> calls = new ArrayDeque<>();
    private Optional<Document> network = Optional.empty();

    @Setup
    public void read() throws IOException {
        Limen platform = Registry.fromClassPath();
        Files.readAllLines(Path.of(file)).forEach(line -> calls.add(ApiCall.of(line, platform)));
        network = calls.getFirst().read();
    }

    @Setup(Level.Iteration)
    public void turn() {
        calls.addLast(calls.removeFirst());
    }

    @Benchmark
    public void run(CpuTime time) {
        time.measure(() -> calls.getLast().perform(network));
    }
}
