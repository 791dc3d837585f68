package org.limen.scheduler.ode;

import static org.limen.scheduler.ode.Piece.SAMPLES;

import java.util.Arrays;

/** Samples the delayed signals along the open step and its patches. */
final class PastRecorder {
    private final OdePlan plan;
    private final WholeEquations whole;
    private final Course course;

    PastRecorder(OdePlan plan, WholeEquations whole, Course course) {
        this.plan = plan;
        this.whole = whole;
        this.course = course;
    }

    void recordStep(double start, double end) {
        if (whole.delayed.length > 0) {
            whole.past.record(Piece.through(start, end, samples(whole, start, end)));
        }
    }

    void recordPatch(Equations part, Step patch) {
        double[] samples = samples(part, patch.start, patch.end);
        for (int k = 0; k < part.delayed.length; k++) {
            double[] own = Arrays.copyOfRange(samples, k * SAMPLES, (k + 1) * SAMPLES);
            whole.past.amend(part.delayed[k], Piece.through(patch.start, patch.end, own));
        }
    }

    /** Ends the pieces of the computed signals, before anything jumps at this time. */
    void pin(Equations equations, double time) {
        if (computesAny(equations)) {
            course.evaluate(equations, time);
            for (int signal : equations.delayed) {
                whole.past.pin(signal, time, whole.field.value(signal));
            }
        }
    }

    private double[] samples(Equations equations, double start, double end) {
        int[] signals = equations.delayed;
        double[] samples = new double[SAMPLES * signals.length];
        boolean computes = computesAny(equations);
        for (int k = 0; k < SAMPLES; k++) {
            double time = start + (end - start) * k / (SAMPLES - 1);
            if (computes) {
                course.evaluate(equations, time);
            }
            for (int position = 0; position < signals.length; position++) {
                int coordinate = plan.kernel.coordinateOf(signals[position]);
                samples[position * SAMPLES + k] =
                        coordinate < 0 ? whole.field.value(signals[position]) : course.at(time, coordinate);
            }
        }
        return samples;
    }

    private boolean computesAny(Equations equations) {
        for (int signal : equations.delayed) {
            if (plan.kernel.coordinateOf(signal) < 0) {
                return true;
            }
        }
        return false;
    }
}
