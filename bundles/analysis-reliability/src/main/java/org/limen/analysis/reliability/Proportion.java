package org.limen.analysis.reliability;

import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.limen.api.Decimals;

/** A count out of some trials, with Wilson's 95% score interval, which stays sound when the count is 0 or all. */
record Proportion(long count, long trials) {
    private static final double Z = 1.959964;
    private static final int SHOWN_DIGITS = 4;

    double value() {
        return (double) count / trials;
    }

    double low() {
        return count == 0 ? 0 : end(-1, RoundingMode.FLOOR);
    }

    double high() {
        return count == trials ? 1 : end(1, RoundingMode.CEILING);
    }

    List<Double> interval() {
        return List.of(low(), high());
    }

    String words() {
        return Decimals.text(Decimals.of(value()).round(new MathContext(SHOWN_DIGITS))) + " (95% interval "
                + Decimals.text(low()) + " to " + Decimals.text(high()) + ")";
    }

    private double end(int side, RoundingMode outward) {
        double spread = Z * Math.sqrt(count * (1 - value()) + Z * Z / 4);
        double end = (count + Z * Z / 2 + side * spread) / (trials + Z * Z);
        return Decimals.of(end).round(new MathContext(SHOWN_DIGITS, outward)).doubleValue();
    }
}
