package org.limen.logic.verify;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.limen.api.LimenException;
import org.limen.api.Progress;
import org.limen.api.result.Certainty;
import org.limen.api.result.Result;
import org.limen.api.result.Table;
import org.limen.api.service.Context;
import org.limen.logic.proof.Outcome;
import org.limen.logic.proof.SequentialCheck;

/** One comparison of a source with another side, from the proof to the result in words. */
record Comparison(Behaviour source, Behaviour other, Pairing pairing, Alignment alignment) {
    private static final int MOST_STEPS_IN_WORDS = 64;

    /** Compares the earliest forms that the sides' certificates lead to; gives nothing if the sides themselves must be. */
    Optional<Result> decideByWaypoints(String ofSource, String ofOther, int rounds, Context context) {
        if (!alignment.isPlain()) {
            return Optional.empty();
        }
        int[] inverse = new int[pairing.inputs().length];
        IntStream.range(0, inverse.length).forEach(input -> inverse[pairing.inputs()[input]] = input);
        Retracing first = Retracing.of(source, ofSource, other, pairing.inputs(), rounds, context);
        Retracing second = Retracing.of(other, ofOther, source, inverse, rounds, context);
        int steps = first.steps() + second.steps();
        if (steps == 0) {
            return Optional.empty();
        }
        Result result = new Comparison(first.behaviour(), second.behaviour(), pairing, alignment)
                .decide(Math.min(rounds, Retracing.ROUNDS), steps, context.progress());
        return Optional.of(result)
                .filter(decided -> decided.certainty() == Certainty.EXACT || rounds <= Retracing.ROUNDS);
    }

    Result decide(int rounds, int waypoints, Progress progress) {
        Product product = new Product(source, other, pairing, alignment, true);
        Outcome outcome = SequentialCheck.run(product.machine(), product.twins(), rounds, progress);
        if (outcome instanceof Outcome.Different different) {
            return report(plainest(Counterexample.replay(product, different.steps()), progress));
        }
        if (!(outcome instanceof Outcome.Equal equal)) {
            return undecided("raise --rounds");
        }
        String method = equal.method()
                + (waypoints == 0
                        ? ""
                        : ", through " + waypoints + (waypoints == 1 ? " proved waypoint" : " proved waypoints"));
        Result.Builder result = Result.of(Certainty.EXACT)
                .line("equal: proved by " + method)
                .fact("result", "equal")
                .fact("method", method);
        return withTiming(result).build();
    }

    static Result undecided(String advice) {
        return Result.of(Certainty.CUT_SHORT)
                .line("undecided: neither a proof nor a difference was found; " + advice)
                .fact("result", "undecided")
                .build();
    }

    /** A run from the usual start is easier to replay, so one is looked for briefly. */
    private Counterexample plainest(Counterexample found, Progress progress) {
        if (found.highAtStart().isEmpty()) {
            return found;
        }
        Product usual = new Product(source, other, pairing, alignment, false);
        try {
            return SequentialCheck.run(usual.machine(), usual.twins(), 1, progress) instanceof Outcome.Different plain
                    ? Counterexample.replay(usual, plain.steps())
                    : found;
        } catch (LimenException e) {
            if (e.kind() == LimenException.Kind.UNDECIDED) {
                return found;
            }
            throw e;
        }
    }

    private boolean hasState() {
        return source.hasState() || other.hasState() || !alignment.isPlain();
    }

    private Result.Builder withTiming(Result.Builder result) {
        if (!hasState()) {
            return result;
        }
        return result.line(
                source.timing().equals(other.timing())
                        ? "both ran under " + source.timing()
                        : source.label() + " ran under " + source.timing() + ", " + other.label() + " under "
                                + other.timing());
    }

    private Result report(Counterexample run) {
        int last = run.steps().size() - 1;
        int step = last - alignment.stepsLate();
        long tick = (long) last * alignment.ticks() + alignment.offset();
        String output = source.outputNames().get(run.output());
        int expected = run.expected() ? 1 : 0;
        Map<String, Object> inputs = new LinkedHashMap<>();
        List<String> words = new ArrayList<>();
        List<String> names = source.inputNames();
        for (int i = 0; i < names.size(); i++) {
            int input = i;
            List<Integer> bits = IntStream.rangeClosed(0, last)
                    .mapToObj(t -> run.bit(t, input))
                    .toList();
            inputs.put(names.get(i), hasState() ? bits : bits.get(0));
            words.add(names.get(i) + "=" + bits.stream().map(String::valueOf).collect(Collectors.joining()));
        }
        Result.Builder result = Result.of(Certainty.EXACT)
                .holds(false)
                .line("different: " + (hasState() ? "at step " + step + ", " : "") + "output '" + output + "' is "
                        + expected + " in " + source.label() + " and " + (1 - expected) + " in " + other.label()
                        + (alignment.isPlain() ? "" : " at its tick " + tick))
                .fact("result", "different")
                .fact("counterexample", inputs)
                .fact("output", output)
                .table(table(run, tick));
        if (!words.isEmpty()) {
            result.line(
                    last < MOST_STEPS_IN_WORDS
                            ? "counterexample: " + String.join(" ", words)
                            : "counterexample: " + (last + 1) + " steps; -o FILE.csv writes them");
        }
        if (hasState()) {
            result.fact("step", step);
        }
        if (!run.highAtStart().isEmpty()) {
            result.line("start high: " + String.join(" ", run.highAtStart())).fact("start_high", run.highAtStart());
        }
        if (!run.updates().isEmpty()) {
            result.line("updated in turn: " + String.join(" ", run.updates())).fact("updates", run.updates());
        }
        return withTiming(result).build();
    }

    /** The inputs as {@code run --input} reads them, in the other side's ticks, up to the one that differs. */
    private Table table(Counterexample run, long lastTick) {
        List<String> names = source.inputNames();
        boolean timed = alignment.ticks() > 1 || names.isEmpty();
        List<String> columns = new ArrayList<>(names);
        if (timed) {
            columns.add(0, names.contains("t") ? "_t" : "t");
        }
        List<List<Object>> rows = new ArrayList<>();
        for (int k = 0; k < run.steps().size() + Math.min(1, alignment.offset()); k++) {
            List<Object> row = new ArrayList<>();
            if (timed) {
                row.add(Math.min((long) k * alignment.ticks(), lastTick));
            }
            for (int input = 0; input < names.size(); input++) {
                row.add(run.bit(Math.min(k, run.steps().size() - 1), input));
            }
            rows.add(row);
        }
        return new Table("", columns, rows);
    }
}
