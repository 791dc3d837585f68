package org.limen.api.result;

/** A count out of some trials, with Wilson's 95% score interval, which stays sound when the count is 0 or all. */
public record Share(long count, long trials) {
    /** The standard errors to each side of a mean that hold 95%. */
    public static final double Z_95 = 1.959963984540054;

    public double value() {
        return (double) count / trials;
    }

    public double low() {
        return count == 0 ? 0 : end(-1);
    }

    public double high() {
        return count == trials ? 1 : end(1);
    }

    private double end(int side) {
        double square = Z_95 * Z_95;
        return (count + square / 2 + side * Z_95 * Math.sqrt(count * (1 - value()) + square / 4)) / (trials + square);
    }
}
