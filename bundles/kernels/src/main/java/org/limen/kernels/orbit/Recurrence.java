package org.limen.kernels.orbit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.limen.kernels.flow.Coordinate;

/**
 * Follows an orbit through stretches that double in length. It rests if nothing moves during one. It repeats if it
 * comes back to the same point of a Poincare section: the middle level of the signal that moves most, crossed upward.
 * It is given up early if a switch keeps chattering, no signal is getting anywhere, and no cycle shows.
 */
final class Recurrence {
    private static final double STILL = 1e-8;
    private static final double NEAR = 1e-4;
    private static final double CLOSED = 1e-6;
    private static final double CONVERGED = 1e-3;
    private static final double SHRINKING = 0.05;
    private static final int SEARCHES_IN_CHATTER = 2;
    private static final int MOST_LOOPS = 32;
    private static final int MOST_SAMPLES = 1 << 17;

    private final Orbit orbit;
    private final int[] signals;
    private double window;
    private int samples = 1024;

    Recurrence(Orbit orbit) {
        this.orbit = orbit;
        signals = orbit.flow().kernel().coordinates().stream()
                .mapToInt(Coordinate::signal)
                .distinct()
                .toArray();
        window = 40 * orbit.flow().timeScale();
    }

    Fate follow(double patience) {
        double end = orbit.time() + patience;
        int searchesInVain = 0;
        double before = Double.POSITIVE_INFINITY;
        for (double stretch = Math.min(window / 4, patience / 8); orbit.time() < end - 1e-9 * patience; stretch *= 2) {
            double half = Math.min(stretch, (end - orbit.time()) / 2);
            Stretch early = Stretch.of(orbit.advance(half), half / 2);
            Stretch late = Stretch.of(orbit, half / 2);
            Extent extent = early.extent().with(late.extent());
            double motion = Arrays.stream(signals)
                    .mapToDouble(extent::relativeWidth)
                    .max()
                    .orElse(0);
            if (motion < STILL && half >= stretch / 8) {
                return new Fate.Rest();
            }
            boolean mayRepeat = motion > before / 2 && motion > 100 * STILL;
            Fate.Cycle cycle = mayRepeat ? cycle(Math.min(window, patience)) : null;
            if (cycle != null) {
                return isChatter(cycle, motion) ? new Fate.Unsettled() : cycle;
            }
            boolean stuck = mayRepeat && early.chatters() && late.chatters() && staysPut(early.extent(), late.extent());
            searchesInVain += stuck ? 1 : 0;
            if (searchesInVain == SEARCHES_IN_CHATTER) {
                break;
            }
            before = motion;
        }
        return new Fate.Unsettled();
    }

    /** Whether each signal stands still, is dying away fast, or goes over the same ground in both stretches. */
    private boolean staysPut(Extent early, Extent late) {
        return Arrays.stream(signals)
                .allMatch(signal -> late.relativeWidth(signal) < STILL
                        || (late.relativeWidth(signal) < CONVERGED
                                && late.width(signal) < SHRINKING * early.width(signal))
                        || early.recursIn(late, signal));
    }

    /** A switch that slides on its surface is looked at in short steps, and so trembles in a way that the system does not. */
    private boolean isChatter(Fate.Cycle cycle, double motion) {
        return motion < 0.01
                && cycle.period() < 0.02 * orbit.flow().timeScale()
                && orbit.flow().kernel().crossings().stream().anyMatch(crossing -> !crossing.isEvent());
    }

    private Fate.@Nullable Cycle cycle(double length) {
        Extent extent = Extent.at(orbit.values());
        orbit.copy().advance(length, samples, extent);
        int lead = Arrays.stream(signals)
                .boxed()
                .max(Comparator.comparingDouble(extent::width))
                .orElseThrow();
        double level = extent.low()[lead] + 0.53 * extent.width(lead);
        Predicate<double[]> above = values -> values[lead] >= level;
        List<Double> rises = rises(orbit.copy(), length, samples, above, Extent.at(orbit.values()));
        double spacing = length / samples;
        window *= rises.size() <= MOST_LOOPS ? 3 : rises.size() > 4 * MOST_LOOPS ? 0.25 : 1;
        samples = Math.min(MOST_SAMPLES, 2 * samples);
        Orbit walker = orbit.copy();
        Orbit first = null;
        for (int loops = 0; loops < Math.min(rises.size(), MOST_LOOPS + 1); loops++) {
            Orbit crossing =
                    walker.advance(rises.get(loops) - walker.time()).copy().advanceUntil(above, spacing);
            if (first == null) {
                first = crossing;
                continue;
            }
            double gap = gap(first.values(), crossing.values(), extent);
            if (gap < NEAR) {
                return gap < CLOSED ? measure(first, crossing.time() - first.time(), loops, above) : null;
            }
        }
        return null;
    }

    /** A closer look at one period. If that shows crossings that the search stepped over, the period is wrong. */
    private static Fate.@Nullable Cycle measure(Orbit start, double period, int loops, Predicate<double[]> above) {
        Extent extent = Extent.at(start.advance(period * 1e-4).values());
        return rises(start, period, 8192, above, extent).size() == loops ? new Fate.Cycle(period, extent) : null;
    }

    /** The time of the last sample before each crossing. */
    private static List<Double> rises(
            Orbit walker, double length, int parts, Predicate<double[]> above, Extent extent) {
        List<Double> times = new ArrayList<>();
        double[] lastBelow = {Double.NaN};
        walker.advance(length, parts, (time, values) -> {
            extent.see(time, values);
            boolean up = above.test(values);
            if (up && !Double.isNaN(lastBelow[0])) {
                times.add(lastBelow[0]);
            }
            lastBelow[0] = up ? Double.NaN : time;
        });
        return times;
    }

    private double gap(double[] one, double[] other, Extent extent) {
        return Arrays.stream(signals)
                .mapToDouble(signal -> Math.abs(one[signal] - other[signal])
                        / (extent.width(signal) + 1e-3 * (1 + Math.abs(one[signal]))))
                .max()
                .orElse(0);
    }
}
