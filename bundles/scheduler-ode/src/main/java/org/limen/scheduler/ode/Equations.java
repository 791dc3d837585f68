package org.limen.scheduler.ode;

/** The right-hand side that a method sees: that of the whole network, or of a patch of it. */
abstract class Equations {
    /** For each of its coordinates, the number that it has in the whole. */
    final int[] coordinates;

    /** The crossings whose quantities an evaluation computes. */
    final int[] crossings;

    /** The signals whose values an evaluation computes and whose past is kept, in rising order. */
    final int[] delayed;

    /** Evaluations so far: the measure of what a method costs. */
    long evaluations;

    Equations(int[] coordinates, int[] crossings, int[] delayed) {
        this.coordinates = coordinates;
        this.crossings = crossings;
        this.delayed = delayed;
    }

    abstract void rates(double time, double[] state, double[] rates);

    /** The derivative of each rate by its own coordinate, at the last evaluation. */
    abstract void slopes(double[] result);

    /** Writes the resets of an event into a state other than the one evaluated. */
    abstract void reset(int event, double[] state);

    /** Its coordinates of the kind that is {@code KEPT}. */
    abstract int[] kept();
}
