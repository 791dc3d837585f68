package org.limen.analysis.reliability;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import org.limen.api.Rational;
import org.limen.api.form.Gate;
import org.limen.api.form.Range;
import org.limen.api.step.RandomStream;

/** A threshold gate as one chip has it, with real weights near the written ones. */
record DrawnGate(Element element, double[] weights, double threshold) {
    private static final int MOST_TABULATED_LINES = 8;

    /**
     * A gate as it is meant, in steps of its weights' common divisor, so that sums are whole numbers. A value that is kept
     * at a tie is one more line, of one step.
     *
     * @param least the least sum that fires
     * @param threshold where the chip's threshold is aimed
     */
    record Design(Element element, double[] weights, double least, double threshold, double largest) {
        /** With {@code midway}, the threshold is aimed half a step below the least sum that fires. */
        static Design of(Element element, boolean midway) {
            Gate gate = (Gate) element.node().form();
            BigInteger step = gate.step();
            boolean canTie = gate.threshold().mod(step).signum() == 0;
            double[] weights =
                    new double[gate.size() + (canTie && element.node().keepsAtTie() ? 1 : 0)];
            Arrays.setAll(
                    weights,
                    line -> line < gate.size() ? gate.weight(line).divide(step).doubleValue() : 1);
            double written = new Rational(gate.threshold(), step).doubleValue();
            double least = Math.ceil(written) + (canTie && gate.tie() != Gate.Tie.FIRE ? 1 : 0);
            double largest = Arrays.stream(weights).map(Math::abs).max().orElse(0);
            return new Design(
                    element, weights, least, midway || weights.length > gate.size() ? least - 0.5 : written, largest);
        }

        /** Draws the gate of one chip; empty if it is sure to compute what it should. */
        Optional<DrawnGate> draw(double sigma, double thresholdSigma, RandomStream random) {
            boolean bipolar = element.node().form().range().equals(Range.BIPOLAR);
            double[] drawn = weights.clone();
            // In 0 and 1, a bipolar gate has twice its written weights, and half of each in its threshold.
            double bar = threshold + thresholdSigma * (bipolar ? largest / 2 : largest) * random.nextGaussian();
            double gain = 0;
            double loss = 0;
            for (int line = 0; line < drawn.length; line++) {
                double error = weights[line] * sigma * random.nextGaussian();
                drawn[line] += error;
                bar += bipolar ? error / 2 : 0;
                gain += Math.max(0, error);
                loss += Math.max(0, -error);
            }
            DrawnGate gate = new DrawnGate(element, drawn, bar);
            boolean sound = (least - loss > bar && least - 1 + gain < bar) || agreesEverywhere(gate);
            return sound ? Optional.empty() : Optional.of(gate);
        }

        private boolean agreesEverywhere(DrawnGate gate) {
            if (weights.length > MOST_TABULATED_LINES) {
                return false;
            }
            double[] meant = new double[1 << weights.length];
            double[] actual = new double[meant.length];
            for (int pattern = 0; pattern < meant.length; pattern++) {
                if (pattern > 0) {
                    int line = Integer.numberOfTrailingZeros(pattern);
                    meant[pattern] = meant[pattern & (pattern - 1)] + weights[line];
                    actual[pattern] = actual[pattern & (pattern - 1)] + gate.weights()[line];
                }
                if ((meant[pattern] >= least) != gate.fires(actual[pattern])) {
                    return false;
                }
            }
            return true;
        }
    }

    long answer(long[] lines) {
        double[] sums = new double[Long.SIZE];
        int own = element.node().from().length;
        for (int line = 0; line < weights.length; line++) {
            for (long high = lines[line < own ? line : element.wires()]; high != 0; high &= high - 1) {
                sums[Long.numberOfTrailingZeros(high)] += weights[line];
            }
        }
        long fires = 0;
        for (int trial = 0; trial < Long.SIZE; trial++) {
            fires |= fires(sums[trial]) ? 1L << trial : 0;
        }
        return fires & ~element.vetoed(lines);
    }

    private boolean fires(double sum) {
        return sum > threshold || (sum == threshold && ((Gate) element.node().form()).tie() == Gate.Tie.FIRE);
    }
}
