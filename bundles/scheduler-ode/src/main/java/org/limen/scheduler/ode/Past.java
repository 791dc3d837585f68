package org.limen.scheduler.ode;

import static org.limen.scheduler.ode.Piece.SAMPLES;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import org.limen.api.step.History;
import org.limen.api.step.State;
import org.limen.kernels.flow.Tap;
import org.limen.kernels.flow.VectorField;

/**
 * The recent course of the delayed signals, as a piece for each step. Where a signal jumps between two pieces, each of
 * its taps is held on the earlier one until the jump's arrival is taken, as a crossing is held on its side.
 */
final class Past {
    final Arrivals arrivals;

    private final int[] signals;
    private final Tap[] taps;

    /** For each tap, its signal's position among the delayed ones. */
    private final int[] positions;

    /** The taps of each signal as a linked list, which ends in -1. */
    private final int[] firstTap;

    private final int[] nextTap;
    private final double longest;
    private final List<Piece> pieces = new ArrayList<>();

    Past(Tap[] taps, int[] signals) {
        this.taps = taps;
        this.signals = signals;
        positions = new int[taps.length];
        firstTap = new int[signals.length];
        nextTap = new int[taps.length];
        Arrays.fill(firstTap, -1);
        double most = 0;
        for (int tap = 0; tap < taps.length; tap++) {
            positions[tap] = position(taps[tap].signal());
            nextTap[tap] = firstTap[positions[tap]];
            firstTap[positions[tap]] = tap;
            most = Math.max(most, taps[tap].delay());
        }
        longest = most;
        arrivals = new Arrivals(taps.length, longest);
    }

    private int position(int signal) {
        return Arrays.binarySearch(signals, signal);
    }

    /** Gives some taps their values just after a time. */
    void supply(VectorField field, int[] which, double time, boolean held) {
        double slack = arrivals.slack(time);
        double found = Double.NaN;
        Piece all = pieces.get(0);
        for (int tap : which) {
            double delay = taps[tap].delay();
            double arrival = held ? arrivals.nextAt(tap) : Double.POSITIVE_INFINITY;
            double within = (time + 2 * slack < arrival ? time + slack : arrival - arrivals.slack(arrival)) - delay;
            if (within != found) {
                found = within;
                all = pieces.get(find(within));
            }
            int position = positions[tap];
            Piece piece = all.holding(position, within);
            field.setTap(
                    tap, time > arrival ? piece.continued(position, time - delay) : piece.at(position, time - delay));
        }
    }

    private int find(double time) {
        int low = 0;
        int high = pieces.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (pieces.get(middle).start <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** Adds a step's piece of all signals, and forgets what no later step needs. */
    void record(Piece piece) {
        add(piece);
        int unneeded = oldestNeeded(piece.start);
        if (2 * unneeded > pieces.size()) {
            pieces.subList(0, unneeded).clear();
        }
    }

    /** Adds a patch's piece of one signal. */
    void amend(int signal, Piece piece) {
        compare(position(signal), piece);
        last().amend(position(signal), piece);
    }

    /** Makes a signal's latest piece end in the true value, so that its error there is not taken for a jump. */
    void pin(int signal, double time, double value) {
        Piece piece = last().holding(position(signal), time);
        if (differs(piece.at(position(signal), time), value, 1e-10)) {
            piece.tilt(position(signal), time, value);
        }
    }

    private Piece last() {
        return pieces.get(pieces.size() - 1);
    }

    private int oldestNeeded(double time) {
        return find(Math.floor(time - longest - arrivals.slack(time)));
    }

    private void add(Piece piece) {
        for (int position = 0; !pieces.isEmpty() && position < signals.length; position++) {
            compare(position, piece);
        }
        pieces.add(piece);
    }

    /** Sends a jump down a signal's edges if a new piece does not go on from the last. */
    private void compare(int position, Piece piece) {
        Piece before = last().holding(position, piece.start);
        boolean kink = Double.isInfinite(before.length) && Double.isFinite(piece.length);
        if (kink || differs(before.at(position, piece.start), piece.at(position, piece.start), 1e-9)) {
            for (int tap = firstTap[position]; tap >= 0; tap = nextTap[tap]) {
                arrivals.add(new Arrivals.Arrival(piece.start + taps[tap].delay(), tap));
            }
        }
    }

    private static boolean differs(double before, double after, double share) {
        return Math.abs(after - before) > share * (1e-3 + Math.abs(after));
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
            double within = time + arrivals.slack(time);
            Piece all = pieces.get(find(within));
            for (int position = 0; position < signals.length; position++) {
                history(state, position)
                        .record(time, all.holding(position, within).at(position, time));
            }
        }
        state.histories().values().forEach(history -> history.forgetBefore(oldest));
    }

    private History history(State state, int position) {
        return Objects.requireNonNull(state.histories().get(signals[position]));
    }

    /** Writes the pieces that steps from this time on may need. Each amendment follows NaN and its signal's position. */
    void write(DoubleStream.Builder out, double time) {
        for (Piece piece : pieces.subList(oldestNeeded(time), pieces.size())) {
            write(out, piece);
            for (int position = 0; piece.isAmended() && position < signals.length; position++) {
                for (Piece amendment : piece.amendments(position)) {
                    write(out.add(Double.NaN).add(position), amendment);
                }
            }
        }
    }

    private static void write(DoubleStream.Builder out, Piece piece) {
        Arrays.stream(piece.differences).forEach(out.add(piece.start).add(piece.length));
    }

    /** Reads the pieces that start before a time, and says whether the numbers were whole pieces, and enough. */
    boolean read(DoubleBuffer in, double before) {
        boolean wanted = false;
        while (in.remaining() >= 2) {
            boolean amends = Double.isNaN(in.get(in.position()));
            int position = amends ? (int) in.position(in.position() + 1).get() : 0;
            double[] differences = new double[amends ? SAMPLES : SAMPLES * signals.length];
            if (in.remaining() < 2 + differences.length || position < 0 || position >= signals.length) {
                return false;
            }
            Piece piece = new Piece(in.get(), in.get(), differences);
            in.get(differences);
            wanted = amends ? wanted : piece.start < before;
            if (wanted && amends) {
                amend(signals[position], piece);
            } else if (wanted) {
                add(piece);
            }
        }
        return !in.hasRemaining() && (taps.length == 0 || !pieces.isEmpty());
    }
}
