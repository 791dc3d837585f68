package org.limen.scheduler.ode;

import java.nio.DoubleBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.limen.api.Decimals;
import org.limen.api.LimenException;
import org.limen.api.Progress;

/**
 * Chooses the method and the length of each step. In automatic mode it turns implicit when stability, not accuracy, has
 * bounded the explicit steps for a while, and turns back when implicit steps cover less time for each evaluation.
 */
final class StepControl {
    /** How many numbers {@link #write} needs. */
    static final int SIZE = 7;

    private static final double NEAR_INSTABILITY = 2.5;
    private static final int FIRST_PATIENCE = 15;
    private static final int EXPLICIT_COST = 6;
    private static final int STEPS_OF_A_STALL = 500;
    private static final int FORCED_STEPS = 256;

    private final OdePlan plan;
    private final Tuning tuning;
    private final Equations equations;
    private final Method regular;
    private @Nullable Method implicit;

    private double length;

    /** While the automatic mode is implicit, the time that an explicit evaluation covered; else 0. */
    private double explicitPace;

    private double evidence;
    private double patience = FIRST_PATIENCE;
    private double stallStart;
    private double stalledSteps;
    private double forcedUntil;

    StepControl(OdePlan plan, Equations equations) {
        this.plan = plan;
        this.equations = equations;
        tuning = plan.tuning;
        int dimension = equations.coordinates.length;
        regular = tuning.scheme().isFixed()
                ? new FixedStep(equations, tuning.scheme(), dimension)
                : new DormandPrince(equations, tuning, dimension);
    }

    /** The control of a patch, which goes by this one's method and first tries the whole way to its limit. */
    StepControl forPart(Equations part) {
        StepControl control = new StepControl(plan, part);
        control.length = Double.POSITIVE_INFINITY;
        control.explicitPace = explicitPace;
        control.forcedUntil = forcedUntil;
        return control;
    }

    /** Through how many rates in a row the next step and its dense output carry a change. */
    int reach() {
        return switch (tuning.scheme()) {
            case EULER, EXPONENTIAL_EULER -> 1;
            case RK4 -> 5;
            default -> isImplicit() ? Integer.MAX_VALUE : 7;
        };
    }

    boolean readsSlopes() {
        return isImplicit() || tuning.scheme() == Tuning.Scheme.EXPONENTIAL_EULER;
    }

    private boolean isImplicit() {
        return tuning.scheme() == Tuning.Scheme.STIFF || explicitPace > 0;
    }

    /**
     * Takes one step that ends at the limit or before.
     *
     * @param arrival the time from which some tap is only continued, perhaps out of the domain of a formula
     */
    void take(Step step, double limit, double arrival, Progress progress) {
        if (tuning.scheme().isFixed()) {
            force(regular, step, Math.min(limit, Tuning.nextGridPoint(step.start, tuning.step())), arrival);
        } else if (step.start < forcedUntil) {
            Method blind = new FixedStep(equations, Tuning.Scheme.RK4, step.from.length);
            force(blind, step, Math.min(limit, Tuning.nextGridPoint(step.start, tuning.dwell())), arrival);
        } else {
            adapt(step, limit, progress);
            if (plan.kernel.hidesJumps()) {
                watchForStall(step);
            }
        }
    }

    /** Bounds the next step for the sake of the crossings, of which error control knows nothing. */
    void limitGrowth(Step step, double factor) {
        length = Math.min(length, factor * step.length());
    }

    private void force(Method method, Step step, double end, double arrival) {
        step.end = end;
        method.attempt(step);
        double[] to = step.to;
        for (int k = finitePrefix(to); k < to.length; k++) {
            if (!(Math.abs(to[k]) <= Double.MAX_VALUE)) {
                if (arrival < end) {
                    force(method, step, arrival, arrival);
                    return;
                }
                throw LimenException.badInput(plan.at(plan.signal(equations.coordinates[k]), end) + " overflows under "
                        + tuning.scheme().id() + "; the system diverges, or needs a smaller --dt or --method auto");
            }
        }
    }

    /** How many leading values are surely finite, tested four at a time. */
    private static int finitePrefix(double[] values) {
        int k = 0;
        for (; k < values.length - 3; k += 4) {
            if (!Double.isFinite((values[k] + values[k + 1]) + (values[k + 2] + values[k + 3]))) {
                break;
            }
        }
        return k;
    }

    private void adapt(Step step, double limit, Progress progress) {
        boolean stiff = isImplicit();
        Method method = stiff ? implicit() : regular;
        double shortest = Math.max(4 * Math.ulp(step.start), 1e-100);
        length = Math.max(length > 0 ? length : firstLength(step), 2 * shortest);
        long before = equations.evaluations;
        double mostGrowth = 10;
        while (true) {
            boolean limited = step.start + 1.01 * length >= limit;
            step.end = limited ? limit : step.start + length;
            double error = method.attempt(step);
            double factor = 0.9 * (stiff ? 1 / Math.sqrt(Math.sqrt(error)) : inverseFifthRoot(error));
            if (error <= 1) {
                double next = step.length() * Math.min(mostGrowth, factor);
                length = Math.min(limited && factor > 1 ? Math.max(length, next) : next, 1e100);
                break;
            }
            length = step.length() * (factor > 0.2 ? factor : 0.2);
            mostGrowth = 1;
            if (length < shortest) {
                throw divergence(step);
            }
            progress.check();
        }
        if (tuning.scheme() == Tuning.Scheme.AUTO && regular instanceof DormandPrince explicit) {
            reconsider(step, explicit, equations.evaluations - before);
        }
    }

    /** Near enough for choosing a step, and much cheaper than a power: the exponent is 13/64. */
    private static double inverseFifthRoot(double error) {
        double fourth = Math.sqrt(Math.sqrt(error));
        double sixteenth = Math.sqrt(Math.sqrt(fourth));
        return 1 / (Math.sqrt(fourth) * sixteenth * Math.sqrt(Math.sqrt(sixteenth)));
    }

    private Method implicit() {
        if (implicit == null) {
            implicit = new Esdirk(equations, tuning, equations.coordinates.length);
        }
        return implicit;
    }

    private double firstLength(Step step) {
        double fastest = 1;
        for (int k = 0; k < step.from.length; k++) {
            double speed = Math.abs(step.fromRate[k]) / (Math.abs(step.from[k]) + 0.1);
            fastest = speed > fastest ? speed : fastest;
        }
        return 0.05 / fastest;
    }

    private void reconsider(Step step, DormandPrince explicit, long cost) {
        boolean stiff = explicitPace > 0;
        boolean wrong = stiff ? step.length() / cost < explicitPace : explicit.stiffness > NEAR_INSTABILITY;
        evidence = wrong ? evidence + 1 : Math.max(0, evidence - 0.5);
        if (evidence >= (stiff ? FIRST_PATIENCE : patience)) {
            explicitPace = stiff ? 0 : step.length() / EXPLICIT_COST;
            patience = stiff ? Math.min(2 * patience, 2000) : patience;
            evidence = 0;
        }
    }

    /** Error control cannot get along a jump that no crossing watches; steps without it can. */
    private void watchForStall(Step step) {
        if (step.end > stallStart + tuning.dwell()) {
            stallStart = step.end;
            stalledSteps = 0;
        } else if (++stalledSteps > STEPS_OF_A_STALL) {
            forcedUntil = step.end + FORCED_STEPS * tuning.dwell();
            plan.notes.accept("a rate jumps back and forth inside a unit; steps of " + Decimals.text(tuning.dwell())
                    + " (--dwell) are taken there without error control");
        }
    }

    private LimenException divergence(Step step) {
        int worst = 0;
        double fastest = -1;
        for (int k = 0; k < step.from.length; k++) {
            double speed = Math.abs(step.fromRate[k]) / tuning.tolerance(step.from[k], 0);
            int rank = !Double.isFinite(speed) ? 2 : Double.isFinite(step.to[k] + step.toRate[k]) ? 0 : 1;
            double size = Math.abs(step.from[k]) > 1e300 ? 3 : rank + (rank == 2 ? 0 : Math.log1p(speed) / 1000);
            if (size > fastest) {
                fastest = size;
                worst = k;
            }
        }
        return LimenException.badInput(plan.at(plan.signal(equations.coordinates[worst]), step.start)
                + " diverges or leaves the domain of its"
                + String.format(
                        Locale.ROOT, " formula (value %.4g, rate %.4g)", step.from[worst], step.fromRate[worst]));
    }

    void write(double[] out) {
        out[0] = length;
        out[1] = explicitPace;
        out[2] = evidence;
        out[3] = patience;
        out[4] = stallStart;
        out[5] = stalledSteps;
        out[6] = forcedUntil;
    }

    void read(DoubleBuffer in) {
        length = in.get();
        explicitPace = in.get();
        evidence = in.get();
        patience = in.get();
        stallStart = in.get();
        stalledSteps = in.get();
        forcedUntil = in.get();
    }
}
