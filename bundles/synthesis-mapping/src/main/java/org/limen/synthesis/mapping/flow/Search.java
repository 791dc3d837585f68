package org.limen.synthesis.mapping.flow;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.limen.api.Progress;
import org.limen.synthesis.mapping.cover.Conjunctions;
import org.limen.synthesis.mapping.cover.Cover;
import org.limen.synthesis.mapping.net.Netlist;

/**
 * Iterated local search over netlists. An episode is an opening, and then rounds of restructuring, mapping and
 * resubstitution until they stop helping. The first episodes start from the sources, one for each opening; later ones
 * go on from the best netlist so far, shake it up with an opening, or polish its nearest rival.
 */
final class Search {
    /** A cover that has just become shallower has about this share of gates that later rounds will not remove. */
    private static final double LASTING = 0.95;

    private static final double CLOSE = 0.88;

    private final Map<Integer, Netlist> bestByDepth = new TreeMap<>();
    private final Goal goal;
    private final int fanIn;
    private final Passes passes;
    private final Progress progress;
    private final int rounds;
    private int spent;
    private Netlist best;

    Search(Request request, Conjunctions conjunctions, Netlist first, Progress progress) {
        Effort effort = request.effort();
        goal = request.goal();
        fanIn = request.cutSize();
        passes = new Passes(conjunctions, effort.breadth(first.gateCount()), effort.windowLeaves(), progress);
        rounds = effort.rounds(first.gateCount());
        this.progress = progress;
        best = first;
    }

    Netlist best() {
        return best;
    }

    /** Keeps a netlist if it is the best so far. */
    void consider(Netlist netlist) {
        best = BinaryOperator.minBy(goal.order()).apply(best, netlist);
    }

    /** A proposal is meant as it is, so it gets no opening. */
    void from(List<Netlist> sources, List<Netlist> proposals) {
        proposals.forEach(this::consider);
        List<Opening> openings = goal.countsLevels()
                ? List.of(Opening.values())
                : List.of(Opening.ADDERS, Opening.CARRIES, Opening.DIRECT, Opening.BALANCED);
        int length = Math.max(Math.min(rounds, 3), rounds / 12);
        for (Netlist proposal : proposals) {
            episode(Opening.DIRECT, proposal, length);
        }
        for (int k = 0; k < openings.size() && (k == 0 || spent + length <= rounds - rounds / 4); k++) {
            for (Netlist source : sources) {
                episode(openings.get(k), source, length);
            }
        }
        for (int k = 0; spent < rounds; k++) {
            int left = Math.min(length, rounds - spent);
            boolean roomy = spent + 2 * length <= rounds;
            Optional<Netlist> rival = roomy && k % 3 == 1 ? rival() : Optional.empty();
            if (rival.isPresent()) {
                polish(rival.get(), left);
            } else {
                episode(roomy && k % 3 == 2 ? openings.get(k / 3 % openings.size()) : Opening.DIRECT, best, left);
            }
        }
    }

    private void episode(Opening opening, Netlist start, int length) {
        Netlist netlist = opening.apply(start, passes, fanIn);
        for (int round = 0; round < length; round++) {
            netlist = noted(goal.countsLevels() ? improved(netlist, round) : passes.compact(netlist, fanIn));
        }
    }

    /** The best netlist of another depth, if it is close enough that it may only lack the rounds that the best has had. */
    private Optional<Netlist> rival() {
        return bestByDepth.values().stream()
                .filter(other -> other.depth() != best.depth())
                .min(goal.order())
                .filter(other -> CLOSE * other.gateCount() * other.depth() < (double) best.gateCount() * best.depth());
    }

    private void polish(Netlist start, int length) {
        Netlist netlist = start;
        for (int round = 0; round < length; round++) {
            netlist = noted(
                    passes.shrink(passes.restructure(netlist, fanIn).within(start.depth()), fanIn, start.depth()));
        }
    }

    private Netlist noted(Netlist netlist) {
        progress.report("mapping", Math.min(++spent, rounds), rounds);
        BinaryOperator<Netlist> better = BinaryOperator.minBy(goal.order());
        best = better.apply(best, netlist);
        if (goal == Goal.BALANCED) {
            bestByDepth.merge(netlist.depth(), netlist, better);
        }
        return netlist;
    }

    /** Balancing waits for the second round, since it would break up the paths that lookahead needs whole. */
    private Netlist improved(Netlist netlist, int round) {
        Cover cover = round == 0 && netlist.depth() > 24
                ? passes.lookAhead(netlist, fanIn)
                : passes.restructure(netlist, fanIn);
        Netlist mapped = cover.within(0);
        int step = 1 + cover.leastDepth() / 24;
        for (int depth = cover.leastDepth() + step; goal == Goal.BALANCED; depth += step) {
            Netlist relaxed = cover.within(depth);
            if (promise(relaxed, netlist) >= promise(mapped, netlist)) {
                break;
            }
            mapped = relaxed;
        }
        return passes.shrink(passes.hasten(mapped, fanIn), fanIn, 0);
    }

    private static double promise(Netlist cover, Netlist before) {
        return (double) cover.gateCount() * cover.depth() * (cover.depth() < before.depth() ? LASTING : 1);
    }
}
