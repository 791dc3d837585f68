package org.limen.shell.plot;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.limen.api.run.TraceHeader;
import org.limen.api.run.TraceSink;

/** Hides the columns of standard errors from a sink, when only the picture asked for them. */
final class WithoutErrors implements TraceSink {
    private final TraceSink sink;
    private int[] kept = {};
    private double[] row = {};

    WithoutErrors(TraceSink sink) {
        this.sink = sink;
    }

    @Override
    public void begin(TraceHeader header) {
        kept = IntStream.range(0, header.columns().size())
                .filter(column -> header.columns().get(column).kind() != TraceHeader.Kind.STANDARD_ERROR)
                .toArray();
        row = new double[kept.length];
        sink.begin(new TraceHeader(
                header.network(),
                header.scheduler(),
                Arrays.stream(kept).mapToObj(header.columns()::get).toList(),
                header.every(),
                header.wholeTimes()));
    }

    @Override
    public void row(double time, double[] values) {
        Arrays.setAll(row, column -> values[kept[column]]);
        sink.row(time, row);
    }

    @Override
    public void swap(double time, String scheduler) {
        sink.swap(time, scheduler);
    }

    @Override
    public void flush() {
        sink.flush();
    }

    @Override
    public void end() {
        sink.end();
    }
}
