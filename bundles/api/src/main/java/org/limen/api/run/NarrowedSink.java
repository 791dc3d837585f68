package org.limen.api.run;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Passes on only some columns. */
final class NarrowedSink implements TraceSink {
    private final TraceSink sink;
    private final BiPredicate<TraceHeader, Integer> hidden;
    private int[] kept = {};
    private double[] shown = {};

    NarrowedSink(TraceSink sink, BiPredicate<TraceHeader, Integer> hidden) {
        this.sink = sink;
        this.hidden = hidden;
    }

    @Override
    public void clamps(Map<String, Double> values) {
        sink.clamps(values);
    }

    @Override
    public void begin(TraceHeader header) {
        List<TraceHeader.Column> columns = header.columns();
        kept = IntStream.range(0, columns.size())
                .filter(at -> !hidden.test(header, at))
                .toArray();
        shown = new double[kept.length];
        sink.begin(new TraceHeader(
                header.network(),
                header.scheduler(),
                Arrays.stream(kept).mapToObj(columns::get).toList(),
                header.every(),
                header.wholeTimes()));
    }

    @Override
    public void row(double time, double[] values) {
        Arrays.setAll(shown, at -> values[kept[at]]);
        sink.row(time, shown);
    }

    @Override
    public void spike(String unit, double time) {
        sink.spike(unit, time);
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
