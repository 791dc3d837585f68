package org.limen.scheduler.ode;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.limen.api.Progress;
import org.limen.api.step.RandomStream;
import org.limen.api.step.Slice;
import org.limen.kernels.flow.VectorField;

/**
 * The solution, a step at a time. Steps take no notice of the times that are asked for: the open step runs past them,
 * and they are read from its dense output. So all that must be remembered is the start of that step, from which it can
 * be taken again.
 */
final class Trajectory {
    final Equations equations;
    final Step step;

    private final OdePlan plan;
    private final StepControl control;
    private final Sides sides;
    private final CrossingSearch search;
    private final double[] inputs;
    private final double[] controlAtStart = new double[StepControl.SIZE];
    private final double[] sample;
    private final double[] sampleRates;

    /** The open step holds up to this time; with no open step it is the start. */
    private double validUntil;

    private boolean open;
    private boolean endsInJump;
    private double nextLook;
    private int spikesPassed;
    private double reportedUntil = Double.NEGATIVE_INFINITY;

    Trajectory(OdePlan plan, RandomStream random) {
        this.plan = plan;
        int dimension = plan.kernel.dimension();
        equations = new Equations(plan, random);
        step = new Step(dimension);
        control = new StepControl(plan, equations);
        sides = new Sides(plan, equations);
        search = new CrossingSearch(plan, equations, sides, step);
        inputs = new double[plan.kernel.network().inputCount()];
        sample = new double[dimension];
        sampleRates = new double[dimension];
    }

    /** Begins at the time and state that have been put at the start of {@link #step}. */
    void start(double[] values, Slice slice) {
        setInputs(values);
        sides.start(step);
        report(slice);
    }

    private void setInputs(double[] values) {
        System.arraycopy(values, 0, inputs, 0, inputs.length);
        equations.field.setInputs(inputs);
    }

    void advanceTo(double time, Slice slice) {
        while (open || step.start < time) {
            if (!open) {
                take(slice.progress());
                if (nextLook < Double.POSITIVE_INFINITY) {
                    slice.chatter(step.start);
                }
            }
            if (validUntil > time) {
                pass(time, slice);
                return;
            }
            close(validUntil, slice);
        }
    }

    /** Takes the inputs from the start of the values, at the time last advanced to. */
    void feed(double time, double[] values, Slice slice) {
        if (!Arrays.equals(inputs, 0, inputs.length, values, 0, inputs.length)) {
            if (open) {
                close(time, slice);
            }
            setInputs(values);
            sides.settle(step, true, true);
            report(slice);
        }
    }

    private void take(Progress progress) {
        if (equations.evaluations * (sample.length + 64L) > 1 << 16) {
            equations.evaluations = 0;
            progress.check();
        }
        control.write(controlAtStart);
        nextLook = sides.nextLook(step.start);
        double jump = Math.min(nextLook, equations.past.nextArrival(step.start));
        if (plan.isRandom()) {
            jump = Math.min(jump, Tuning.nextGridPoint(step.start, plan.tuning.step()));
        }
        control.take(step, Math.min(jump, step.start + plan.tuning.maxStep()), progress);
        jump = Math.min(jump, search.firstJump());
        validUntil = Math.min(jump, step.end);
        if (jump < step.end) {
            control.wasCut(step);
        }
        endsInJump = jump <= step.end || (plan.isRandom() && !staysInCell(plan.tuning.step()));
        open = true;
        spikesPassed = 0;
        if (plan.taps.length > 0) {
            recordPast();
        }
    }

    private boolean staysInCell(double spacing) {
        return Tuning.cell(step.start, spacing) == Tuning.cell(validUntil, spacing);
    }

    private void recordPast() {
        int[] signals = equations.past.signals;
        double[] samples = new double[Past.SAMPLES * signals.length];
        for (int k = 0; k < Past.SAMPLES; k++) {
            double time = step.start + (validUntil - step.start) * k / (Past.SAMPLES - 1);
            boolean evaluated = false;
            for (int position = 0; position < signals.length; position++) {
                int coordinate = plan.kernel.coordinateOf(signals[position]);
                if (coordinate < 0 && !evaluated) {
                    step.at(time, sample);
                    equations.rates(time, sample, sampleRates);
                    evaluated = true;
                }
                samples[position * Past.SAMPLES + k] =
                        coordinate < 0 ? equations.field.value(signals[position]) : step.at(time, coordinate);
            }
        }
        equations.past.record(step.start, validUntil, samples);
    }

    /** Reports the open step's spikes up to a time. */
    private void pass(double time, Slice slice) {
        for (;
                spikesPassed < search.spikes.size()
                        && search.spikes.get(spikesPassed).time() <= time;
                spikesPassed++) {
            Sides.Spike spike = search.spikes.get(spikesPassed);
            if (spike.time() > reportedUntil) {
                slice.spike(plan.crossings[spike.crossing()].signal(), spike.time());
            }
        }
    }

    /** Ends the open step at a time, which becomes the start. */
    private void close(double time, Slice slice) {
        pass(time, slice);
        for (int k = 0; k < spikesPassed; k++) {
            sides.note(search.spikes.get(k));
        }
        open = false;
        boolean arrival = equations.past.isArrival(time);
        if (time == step.end && !endsInJump && !arrival) {
            search.moveOn();
            step.moveOn();
            return;
        }
        search.rearmBefore(time);
        step.at(time, sample);
        System.arraycopy(sample, 0, step.from, 0, sample.length);
        boolean looking =
                nextLook < Double.POSITIVE_INFINITY && Tuning.nextGridPoint(time, plan.tuning.dwell()) > nextLook;
        step.start = time;
        sides.settle(step, arrival, looking);
        report(slice);
    }

    private void report(Slice slice) {
        for (Sides.Spike spike : sides.spikes) {
            slice.spike(plan.crossings[spike.crossing()].signal(), spike.time());
        }
        sides.spikes.clear();
    }

    /** One coordinate at the time last advanced to. */
    double coordinate(double time, int k) {
        return open ? step.at(time, k) : step.from[k];
    }

    /** The field, evaluated at the time last advanced to with no crossing held. */
    VectorField evaluate(double time) {
        for (int k = 0; k < sample.length; k++) {
            sample[k] = coordinate(time, k);
        }
        sides.release();
        equations.enter(time, Double.POSITIVE_INFINITY);
        equations.rates(time, sample, sampleRates);
        sides.hold();
        return equations.field;
    }

    private int size() {
        return 1 + 2 * sample.length + inputs.length + StepControl.SIZE + sides.size();
    }

    double[] remember() {
        if (!open) {
            control.write(controlAtStart);
        }
        DoubleBuffer out = DoubleBuffer.allocate(size());
        sides.write(out.put(step.start)
                .put(step.from)
                .put(step.fromRate)
                .put(inputs)
                .put(controlAtStart));
        return out.array();
    }

    /** Goes back to a remembered start, if the notes fit this system. The spikes up to {@code now} are reported already. */
    boolean recall(double[] notes, double now) {
        if (notes.length != size()) {
            return false;
        }
        DoubleBuffer in = DoubleBuffer.wrap(notes);
        step.start = in.get();
        control.read(in.get(step.from).get(step.fromRate).get(inputs));
        sides.read(in);
        equations.field.setInputs(inputs);
        reportedUntil = now;
        return true;
    }
}
