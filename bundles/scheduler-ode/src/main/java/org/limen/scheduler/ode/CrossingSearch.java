package org.limen.scheduler.ode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.limen.kernels.flow.Crossing;

/**
 * Finds on the dense output where quantities leave their side. Under an adaptive method the middle of a step is looked
 * at too, and the turning point of the parabola through the three values, so that a brief excursion inside a long step
 * is not missed.
 */
final class CrossingSearch {
    /** The second difference of a quantity over a step, as a share of its travel. */
    private static final double SHARPEST_BEND = 0.125;

    /** The share of its distance from the level up to which a quantity's bends are ignored. */
    private static final double RIPPLE = 0.002;

    private static final double MOST_GROWTH = 2;

    /** The switches and resets that have been located. */
    final Agenda jumps;

    /** The spikes that reset nothing. */
    final Agenda spikes;

    private final Crossing[] crossings;
    private final Quantities quantities;
    private final Sides sides;
    private final Tuning tuning;
    private final boolean looksInside;

    /** Whether a crossing stays on its side if its quantity ends the step with that side's sign. */
    private final boolean signsSuffice;

    /** The crossings whose quantities bound the growth of the step. */
    private final int[] curved;

    private final double[] atMiddle;
    private final double[] atEnd;
    private final double[] leftAt;

    /** The crossings that leave their side in the step, but after its first jump. */
    private final List<Integer> deferred = new ArrayList<>();

    /** The step or patch last searched. */
    private Step step = new Step(0);

    CrossingSearch(OdePlan plan, Quantities quantities, Sides sides) {
        this.quantities = quantities;
        this.sides = sides;
        crossings = plan.crossings;
        jumps = new Agenda(crossings.length);
        spikes = new Agenda(crossings.length);
        looksInside = !plan.tuning.scheme().isFixed();
        tuning = plan.tuning;
        curved = looksInside ? plan.curved : new int[0];
        signsSuffice = !looksInside && Arrays.stream(crossings).noneMatch(each -> each.kind() == Crossing.Kind.FLOOR);
        atMiddle = new double[crossings.length];
        atEnd = new double[crossings.length];
        leftAt = new double[crossings.length];
    }

    /** Locates the first jump of a step that has just been taken, and the spikes before it. */
    void locateFirst(Equations whole, Step taken) {
        jumps.clear();
        spikes.clear();
        deferred.clear();
        search(whole, taken, true);
    }

    /**
     * How many times as long as the step just searched the next may be, for a parabola still to follow every quantity
     * that is not simply a coordinate. Error control does not see to that: a rate that only switches has no error.
     */
    double growth() {
        if (curved.length == 0) {
            return Double.POSITIVE_INFINITY;
        }
        double worst = SHARPEST_BEND / (MOST_GROWTH * MOST_GROWTH);
        for (int k : curved) {
            double distance = crossings[k].kind() == Crossing.Kind.FLOOR ? 1 : Math.abs(atMiddle[k]);
            double travel = Math.abs(atMiddle[k] - sides.quantity[k]) + Math.abs(atEnd[k] - atMiddle[k]);
            double bend = Math.abs(bend(k)) / (travel + RIPPLE * distance + tuning.absolute());
            worst = bend > worst ? bend : worst;
        }
        return Math.max(Math.sqrt(SHARPEST_BEND / worst), tuning.dwell() / step.length());
    }

    private double bend(int k) {
        return sides.quantity[k] - 2 * atMiddle[k] + atEnd[k];
    }

    /** Locates what {@link #locateFirst} has left, at the first jump and before its patch. */
    void locateTheRest(double firstJump) {
        for (int k : deferred) {
            follow(k, firstJump, Double.POSITIVE_INFINITY);
        }
        deferred.clear();
    }

    /** Locates all crossings anew in a patch that has just been taken. */
    void locateAll(Equations part, Step patch) {
        for (int k : part.crossings) {
            jumps.cancel(k);
            spikes.cancel(k);
        }
        search(part, patch, false);
    }

    private void search(Equations equations, Step taken, boolean firstOnly) {
        step = taken;
        quantities.enter(equations, step.start);
        for (int k : equations.crossings) {
            atEnd[k] = quantities.lastEvaluated(k);
        }
        double middle = step.start + step.length() / 2;
        for (int at = 0; looksInside && at < equations.crossings.length; at++) {
            int k = equations.crossings[at];
            atMiddle[k] = quantities.amongAll(k, middle);
        }
        for (int k : equations.crossings) {
            if (signsSuffice && atEnd[k] * (sides.side[k] - 0.5) > 0) {
                leftAt[k] = Double.POSITIVE_INFINITY;
                continue;
            }
            leftAt[k] = outside(k, middle);
            if (leftAt[k] <= step.end && !sides.chatters(k, step.start)) {
                follow(k, step.start, firstOnly ? jumps.next() : Double.POSITIVE_INFINITY);
            }
        }
    }

    /** Makes the quantities at the end of a step without a jump those at the start of the next. */
    void moveOn() {
        System.arraycopy(atEnd, 0, sides.quantity, 0, atEnd.length);
        for (int k = 0; k < atEnd.length; k++) {
            if (atEnd[k] * sides.side[k] < 0 && crossings[k].isEvent()) {
                sides.rearm(k, step.end);
            }
        }
    }

    /** Re-arms the events whose trigger fell before the time at which some equations are to jump. */
    void rearmBefore(Equations equations, double time) {
        quantities.enter(equations, time);
        for (int k : equations.crossings) {
            if (sides.side[k] == 1 && crossings[k].isEvent()) {
                boolean dipped = crossings[k].kind() == Crossing.Kind.RESET && leftAt[k] < time;
                sides.quantity[k] = dipped ? -1 : quantities.evaluated(k, time);
                sides.rearm(k, time);
            }
        }
    }

    /** A time at which the quantity is off its side, or infinity. */
    private double outside(int k, double middle) {
        Crossing crossing = crossings[k];
        double side = sides.side[k];
        if (looksInside) {
            if (crossing.side(atMiddle[k]) != side) {
                return middle;
            }
            double turn = excursion(k, middle);
            if (turn < step.end) {
                return turn;
            }
        }
        return crossing.side(atEnd[k]) != side ? step.end : Double.POSITIVE_INFINITY;
    }

    private double excursion(int k, double middle) {
        double slope = (atEnd[k] - sides.quantity[k]) / 2;
        double bend = bend(k);
        double offset = -slope / bend;
        // The parabola is only a guide, so its turning point is pushed a little further out.
        double extreme = atMiddle[k] + slope * offset / 2 - bend / 8;
        if (!(Math.abs(offset) < 1.25) || crossings[k].side(extreme) == sides.side[k]) {
            return Double.POSITIVE_INFINITY;
        }
        double width = step.length() / 2;
        double time = middle + offset * width;
        for (int round = 0; round < 3 && !Double.isNaN(time); round++) {
            width /= 4;
            time = time <= step.start ? step.start + width / 64 : time >= step.end ? step.end - width / 64 : time;
            double here = quantity(k, time);
            if (crossings[k].side(here) != sides.side[k]) {
                return time;
            }
            double reach = Math.min(width, Math.min(time - step.start, step.end - time));
            double before = quantity(k, time - reach);
            double after = quantity(k, time + reach);
            time -= reach * (after - before) / (2 * (before - 2 * here + after));
        }
        return Double.POSITIVE_INFINITY;
    }

    /** Puts a crossing that leaves its side on the agenda, or defers it if that is after the first jump known. */
    private void follow(int k, double from, double first) {
        Crossing crossing = crossings[k];
        boolean falling = crossing.isEvent() && sides.side[k] == 1;
        if (falling && !(atEnd[k] >= 0)) {
            return;
        }
        if (!tuning.locates()) {
            jumps.put(k, step.end);
            return;
        }
        double low = falling ? Math.max(from, leftAt[k]) : from;
        double high = falling ? step.end : leftAt[k];
        double side = falling ? 0 : sides.side[k];
        if (first < high && (first <= low || crossing.side(quantities.amongAll(k, first)) == side)) {
            deferred.add(k);
            return;
        }
        (crossing.kind() == Crossing.Kind.SPIKE ? spikes : jumps).put(k, root(k, side, low, Math.min(high, first)));
    }

    /** A time just past the one at which the quantity leaves the side, by false position with bisection as a guard. */
    private double root(int k, double side, double from, double to) {
        double low = from;
        double high = to;
        double atHigh = quantity(k, high);
        double level = crossings[k].kind() != Crossing.Kind.FLOOR ? 0 : atHigh > side ? side + 1 : side;
        double below = (low == step.start ? sides.quantity[k] : quantity(k, low)) - level;
        double above = atHigh - level;
        double close = Math.max(2 * Math.ulp(to), 1e-14 * (to - from));
        int moved = 0;
        for (int round = 1; high - low > 2 * close; round++) {
            double guess = low + (high - low) * (below / (below - above));
            guess = round % 8 == 0 || round > 24 || Double.isNaN(guess) ? (low + high) / 2 : guess;
            guess = Math.min(Math.max(guess, low + close), high - close);
            double value = quantity(k, guess);
            if (crossings[k].side(value) == side) {
                low = guess;
                below = value - level;
                above /= moved < 0 ? 2 : 1;
                moved = -1;
            } else {
                high = guess;
                above = value - level;
                below /= moved > 0 ? 2 : 1;
                moved = 1;
            }
        }
        return roundest(k, side, low, high);
    }

    /** The first of the last few times that is off the side, so that {@code t >= 5} switches at 5 exactly. */
    private double roundest(int k, double side, double low, double high) {
        double round = Math.rint(high * 1e9) / 1e9;
        return round > low && round < high && crossings[k].side(quantity(k, round)) != side ? round : high;
    }

    private double quantity(int k, double time) {
        return time >= step.end ? atEnd[k] : quantities.alone(k, time);
    }
}
