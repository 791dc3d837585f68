package org.limen.scheduler.ode;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.limen.api.Decimals;
import org.limen.api.LimenException;
import org.limen.api.step.Plan;
import org.limen.api.step.State;
import org.limen.api.step.Stepper;
import org.limen.kernels.flow.Coordinate;
import org.limen.kernels.flow.Crossing;
import org.limen.kernels.flow.FlowKernel;
import org.limen.kernels.flow.Tap;

/** A compiled flow with its tuning, and the tables that all its steppers share. */
final class OdePlan implements Plan {
    /** Below this many equations, crossings and taps, restarting the whole costs less than any patch. */
    private static final int SMALLEST_PATCHED = 400;

    final FlowKernel kernel;
    final Tuning tuning;
    final Consumer<String> notes;
    final Crossing[] crossings;
    final Tap[] taps;

    /** The signals of the taps, in rising order. */
    final int[] delayed;

    /** The crossings whose quantity is not simply a coordinate. */
    final int[] curved;

    final int[] allCoordinates;
    final int[] allCrossings;
    final int[] allTaps;

    /** Whether the network is large enough for a jump to be worth a patch. */
    final boolean patches;

    /** The strength of the noise on each coordinate, or empty if there is none on any. */
    final double[] noise;

    private final Map<Coordinate.Kind, int[]> byKind = new HashMap<>();

    OdePlan(FlowKernel kernel, Tuning tuning, Consumer<String> notes) {
        this(
                kernel,
                tuning,
                notes,
                kernel.dimension() + kernel.crossings().size() + kernel.taps().size() >= SMALLEST_PATCHED);
    }

    OdePlan(FlowKernel kernel, Tuning tuning, Consumer<String> notes, boolean patches) {
        this.patches = patches;
        this.kernel = kernel;
        this.tuning = tuning;
        this.notes = notes;
        crossings = kernel.crossings().toArray(Crossing[]::new);
        taps = kernel.taps().toArray(Tap[]::new);
        delayed = Arrays.stream(taps).mapToInt(Tap::signal).distinct().sorted().toArray();
        allCoordinates = IntStream.range(0, kernel.dimension()).toArray();
        allCrossings = IntStream.range(0, crossings.length).toArray();
        curved = Arrays.stream(allCrossings)
                .filter(k -> crossings[k].coordinate() < 0)
                .toArray();
        allTaps = IntStream.range(0, taps.length).toArray();
        double[] strengths = kernel.coordinates().stream()
                .mapToDouble(each -> Math.hypot(each.noise(), isUnit(each) ? tuning.noise() : 0))
                .toArray();
        noise = Arrays.stream(strengths).anyMatch(strength -> strength > 0) ? strengths : new double[0];
        if (tuning.noise() > 0 && kernel.coordinates().stream().noneMatch(this::isUnit)) {
            throw LimenException.badInput("--noise has nothing to act on, since every unit is instant;"
                    + " give a variable noise of its own");
        }
        for (Coordinate.Kind kind : Coordinate.Kind.values()) {
            byKind.put(
                    kind,
                    IntStream.range(0, kernel.dimension())
                            .filter(k -> kernel.coordinates().get(k).kind() == kind)
                            .toArray());
        }
    }

    private boolean isUnit(Coordinate coordinate) {
        return coordinate.kind() != Coordinate.Kind.SYNAPSE
                && coordinate.kind() != Coordinate.Kind.KEPT
                && kernel.network().isNode(coordinate.signal());
    }

    int[] coordinates(Coordinate.Kind kind) {
        return Objects.requireNonNull(byKind.get(kind));
    }

    int signal(int coordinate) {
        return kernel.coordinates().get(coordinate).signal();
    }

    /** A signal and a time, as the start of a message. */
    String at(int signal, double time) {
        return "at t = "
                + new BigDecimal(time)
                        .round(new MathContext(7))
                        .stripTrailingZeros()
                        .toPlainString() + ", '" + kernel.network().names().get(signal) + "'";
    }

    @Override
    public String explain() {
        String method = tuning.scheme().isFixed()
                ? " with step " + Decimals.text(tuning.step())
                : " with rtol " + Decimals.text(tuning.relative());
        return "method " + tuning.scheme().id() + method + "; " + kernel.explain();
    }

    @Override
    public boolean isRandom() {
        return noise.length > 0;
    }

    @Override
    public Stepper open(State state) {
        return new OdeStepper(this, state);
    }
}
