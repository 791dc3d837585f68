package org.limen.scheduler.ode;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.limen.api.step.History;
import org.limen.api.step.State;
import org.limen.kernels.flow.Tap;
import org.limen.kernels.flow.VectorField;

/**
 * The recent course of the delayed signals, as a quartic for each step. Where a signal jumps between two pieces, the
 * jump's arrival at the end of each edge is a time that no step may span.
 */
final class Past {
    /** The samples of a signal in a piece, equally spaced, with both ends. */
    static final int SAMPLES = 5;

    /** It holds until the next piece starts. Each signal has the forward differences of its samples. */
    private record Piece(double start, double length, double[] differences) {
        double at(int position, double time) {
            double s = (SAMPLES - 1) * (time - start) / length;
            double value = 0;
            for (int order = SAMPLES - 1; order >= 0; order--) {
                value = differences[position * SAMPLES + order] + value * (s - order) / (order + 1);
            }
            return value;
        }
    }

    /** The delayed signals, in rising order. */
    final int[] signals;

    private final Tap[] taps;
    private final int[] positions;
    private final double longest;
    private final List<Piece> pieces = new ArrayList<>();
    private final TreeSet<Double> arrivals = new TreeSet<>();

    Past(Tap[] taps) {
        this.taps = taps;
        positions = new int[taps.length];
        signals = taps.length == 0
                ? positions
                : Arrays.stream(taps).mapToInt(Tap::signal).distinct().sorted().toArray();
        double most = 0;
        for (int tap = 0; tap < taps.length; tap++) {
            positions[tap] = Arrays.binarySearch(signals, taps[tap].signal());
            most = Math.max(most, taps[tap].delay());
        }
        longest = most;
    }

    /** How far apart rounding may put two times that are meant to be the same. */
    private double slack(double time) {
        return 16 * Math.ulp(Math.max(time, longest));
    }

    /** Gives every tap its value for a time; at a jump, the one after it or the one before. */
    void supply(VectorField field, double time, boolean after) {
        double nudge = after ? slack(time) : -slack(time);
        double delay = Double.NaN;
        Piece piece = pieces.get(0);
        for (int tap = 0; tap < taps.length; tap++) {
            if (taps[tap].delay() != delay) {
                delay = taps[tap].delay();
                piece = pieces.get(find(time - delay + nudge));
            }
            field.setTap(tap, piece.at(positions[tap], time - delay));
        }
    }

    private int find(double time) {
        int low = 0;
        int high = pieces.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (pieces.get(middle).start() <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The first arrival of a jump after a time, or infinity. */
    double nextArrival(double time) {
        Double next = arrivals.isEmpty() ? null : arrivals.higher(time + slack(time));
        return next == null ? Double.POSITIVE_INFINITY : next;
    }

    boolean isArrival(double time) {
        return !arrivals.isEmpty() && nextArrival(time - 2 * slack(time)) <= time + slack(time);
    }

    /** Adds a step, given the samples of each signal in turn. */
    void record(double start, double end, double[] samples) {
        for (int first = 0; first < samples.length; first += SAMPLES) {
            for (int order = 1; order < SAMPLES; order++) {
                for (int k = first + SAMPLES - 1; k >= first + order; k--) {
                    samples[k] -= samples[k - 1];
                }
            }
        }
        add(new Piece(start, end - start, samples));
        arrivals.headSet(start).clear();
        int unneeded = oldestNeeded(start);
        if (2 * unneeded > pieces.size()) {
            pieces.subList(0, unneeded).clear();
        }
    }

    private int oldestNeeded(double time) {
        return find(Math.floor(time - longest - slack(time)));
    }

    private void add(Piece piece) {
        if (!pieces.isEmpty()) {
            Piece last = pieces.get(pieces.size() - 1);
            boolean kink = Double.isInfinite(last.length()) && Double.isFinite(piece.length());
            for (int tap = 0; tap < taps.length; tap++) {
                double before = last.at(positions[tap], piece.start());
                double after = piece.at(positions[tap], piece.start());
                if (kink || Math.abs(after - before) > 1e-9 * (1e-3 + Math.abs(after))) {
                    arrivals.add(piece.start() + taps[tap].delay());
                }
            }
        }
        pieces.add(piece);
    }

    /** Takes over the signals in flight, each sample holding until the next. */
    void importFrom(State state) {
        TreeSet<Double> times = new TreeSet<>(List.of(-longest - 1));
        state.histories()
                .values()
                .forEach(history -> times.addAll(history.samples().keySet()));
        for (double time : times.headSet(state.time())) {
            double[] values = new double[SAMPLES * signals.length];
            for (int position = 0; position < signals.length; position++) {
                values[position * SAMPLES] = history(state, position).at(time);
            }
            add(new Piece(time, Double.POSITIVE_INFINITY, values));
        }
    }

    /** Samples the signals at the whole times since an earlier time, for a discrete scheduler to go on from. */
    void exportTo(State state, double since) {
        double oldest = Math.floor(state.time() - longest);
        for (double time = Math.max(Math.ceil(since), oldest); time < state.time(); time++) {
            Piece piece = pieces.get(find(time + slack(time)));
            for (int position = 0; position < signals.length; position++) {
                history(state, position).record(time, piece.at(position, time));
            }
        }
        state.histories().values().forEach(history -> history.forgetBefore(oldest));
    }

    private History history(State state, int position) {
        return Objects.requireNonNull(state.histories().get(signals[position]));
    }

    /** The most numbers that {@link #write} needs. */
    int size() {
        return pieces.size() * (2 + SAMPLES * signals.length);
    }

    /** Writes the pieces that steps from this time on may need. */
    void write(DoubleBuffer out, double time) {
        for (Piece piece : pieces.subList(oldestNeeded(time), pieces.size())) {
            out.put(piece.start()).put(piece.length()).put(piece.differences());
        }
    }

    /** Reads the pieces that start before a time, and says whether the numbers were whole pieces, and enough. */
    boolean read(DoubleBuffer in, double before) {
        while (in.remaining() >= 2 + SAMPLES * signals.length) {
            Piece piece = new Piece(in.get(), in.get(), new double[SAMPLES * signals.length]);
            in.get(piece.differences());
            if (piece.start() < before) {
                add(piece);
            }
        }
        return !in.hasRemaining() && (taps.length == 0 || !pieces.isEmpty());
    }
}
