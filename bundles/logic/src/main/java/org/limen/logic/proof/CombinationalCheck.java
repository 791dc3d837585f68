package org.limen.logic.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.limen.api.Progress;
import org.limen.logic.Aig;
import org.limen.logic.sat.AigSolver;
import org.limen.logic.sat.Answer;

/**
 * Decides whether pairs of literals are equal for all inputs. It works in rounds of growing effort, each on what the
 * last one left: a {@link ReorderedCheck} if sums have been rebuilt, simulation, a {@link Sweep}, and
 * the solver on the pairs themselves. Once a round would cost as much as
 * trying every input, it does that. Effort is counted in operations, so the outcome is the same on every machine.
 */
public final class CombinationalCheck {
    /** More rounds than can ever be run. */
    public static final int UNTIL_DECIDED = Integer.MAX_VALUE;

    private static final int RANDOM_WORDS = 96;

    /** Every vector of 20 inputs. That many words for each node cost less than a sweep that stalls. */
    private static final double LINEAR_WORDS = 1 << 14;

    private final Patterns patterns = new Patterns();
    private final List<long[]> lessons = new ArrayList<>();
    private final Progress progress;
    private Miter miter;
    private int round;
    private boolean reorders;
    private final List<ReorderedCheck> reordered = new ArrayList<>();

    CombinationalCheck(Aig aig, int[] left, int[] right, Progress progress) {
        this(Miter.of(aig, left, right).oriented(), progress);
        reorders = true;
    }

    /** A check of the miter as it stands, in which no sum is reordered. */
    CombinationalCheck(Miter miter, Progress progress) {
        this.progress = progress;
        this.miter = miter;
    }

    /**
     * Compares {@code left[i]} with {@code right[i]} for every i. The first round proves a mapped circuit equal to its
     * source and takes about linear time; each later one may take four times as long as the last. It throws if
     * {@code progress} is cancelled or out of time.
     */
    public static Outcome run(Aig aig, int[] left, int[] right, int rounds, Progress progress) {
        CombinationalCheck check = new CombinationalCheck(aig, left, right, progress);
        Outcome outcome = new Outcome.Open();
        for (int round = 0; round < rounds && outcome instanceof Outcome.Open; round++) {
            outcome = check.nextRound();
        }
        return outcome;
    }

    Outcome nextRound() {
        if (miter.isProved()) {
            return new Outcome.Equal("structural hashing");
        }
        long scale = 1L << (2 * Math.min(round, 16));
        Enumeration enumeration = new Enumeration(miter);
        if (enumeration.cost() <= Math.max(LINEAR_WORDS * miter.aig().size(), round == 0 ? 2e7 : 1e9 * scale)) {
            return enumeration.run(progress);
        }
        Miter whole = miter;
        boolean first = reorders && round == 0;
        if (first) {
            ReorderedCheck.of(whole, true, progress).ifPresent(reordered::add);
        }
        Outcome outcome = new Outcome.Open();
        for (int k = 0; k < reordered.size() && outcome instanceof Outcome.Open; k++) {
            outcome = reordered.get(k).nextRound();
        }
        outcome = outcome instanceof Outcome.Open ? sweep(scale) : outcome;
        if (first && outcome instanceof Outcome.Open) {
            Optional<ReorderedCheck> fromRight = ReorderedCheck.of(whole, false, progress);
            fromRight.ifPresent(reordered::add);
            return fromRight.map(ReorderedCheck::nextRound).orElse(outcome);
        }
        return outcome;
    }

    private Outcome sweep(long scale) {
        Sweep.Effort effort = new Sweep.Effort(round <= 1, round > 0, 250 * scale, 5_000_000 * scale);
        Sweep sweep = new Sweep(miter, effort, patterns, lessons, progress);
        sweep.simulate(RANDOM_WORDS << Math.min(round, 8));
        Aig swept = sweep.merge();
        boolean[] counterexample = sweep.counterexample();
        if (counterexample != null) {
            return Outcome.Different.on(counterexample);
        }
        miter = Miter.of(swept, sweep.images(miter.left()), sweep.images(miter.right()));
        round++;
        return solvePairs(500 * scale);
    }

    private Outcome solvePairs(long conflicts) {
        AigSolver solver = new AigSolver(miter.aig(), progress);
        int[] right = miter.right().clone();
        for (int pair = 0; pair < right.length && solver.solver().conflicts() < 4 * conflicts; pair++) {
            progress.report("proving outputs", pair, right.length);
            // Conflicts in a large cone are slow ones.
            long limit = conflicts / (1 + miter.aig().size() / 20_000);
            Answer answer = solver.distinguish(limit, miter.left()[pair], right[pair]);
            if (answer == Answer.SATISFIABLE) {
                return Outcome.Different.on(solver.inputValues());
            }
            if (answer == Answer.UNSATISFIABLE) {
                right[pair] = miter.left()[pair];
            }
        }
        miter = Miter.of(miter.aig(), miter.left(), right);
        return miter.isProved() ? new Outcome.Equal("SAT sweeping") : new Outcome.Open();
    }
}
