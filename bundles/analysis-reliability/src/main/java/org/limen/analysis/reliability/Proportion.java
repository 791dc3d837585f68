package org.limen.analysis.reliability;

import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.limen.api.Decimals;
import org.limen.api.result.Share;

/** A count out of some trials, with its {@link Share interval} rounded outward to a few digits. */
record Proportion(long count, long trials) {
    private static final int SHOWN_DIGITS = 4;

    double value() {
        return (double) count / trials;
    }

    double low() {
        return rounded(new Share(count, trials).low(), RoundingMode.FLOOR);
    }

    double high() {
        return rounded(new Share(count, trials).high(), RoundingMode.CEILING);
    }

    List<Double> interval() {
        return List.of(low(), high());
    }

    String words() {
        return Decimals.text(Decimals.rounded(value(), SHOWN_DIGITS)) + " (95% interval " + Decimals.text(low())
                + " to " + Decimals.text(high()) + ")";
    }

    private static double rounded(double end, RoundingMode outward) {
        return Decimals.of(end).round(new MathContext(SHOWN_DIGITS, outward)).doubleValue();
    }
}
