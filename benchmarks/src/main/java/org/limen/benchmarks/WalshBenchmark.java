package org.limen.benchmarks;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.limen.api.Progress;
import org.limen.logic.function.WalshSpectrum;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Transforms the truth table in table.bits, and leaves a checksum of the coefficients in checksum.txt. */
@State(Scope.Thread)
public class WalshBenchmark {
    private long[] table = {};

    @Setup
    public void read() throws IOException {
        byte[] bytes = Files.readAllBytes(Path.of("table.bits"));
        table = new long[bytes.length / Long.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(table);
        WalshSpectrum spectrum = spectrum();
        long checksum = 0;
        for (int term = 0; term < spectrum.size(); term++) {
            checksum += (term % 1009 + 1L) * spectrum.scaled(term);
        }
        Files.writeString(Path.of("checksum.txt"), Long.toString(checksum));
    }

    @Benchmark
    public void transform(CpuTime time, Blackhole result) {
        time.measure(() -> result.consume(spectrum()));
    }

    private WalshSpectrum spectrum() {
        return WalshSpectrum.of(table, Integer.numberOfTrailingZeros(Long.SIZE * table.length), Progress.NONE);
    }
}
