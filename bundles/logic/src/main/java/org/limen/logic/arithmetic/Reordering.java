package org.limen.logic.arithmetic;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.limen.api.Progress;
import org.limen.logic.Aig;

/**
 * Two copies of some logic that differ only in the order in which its sums are added up, and so are equal. One keeps the
 * logic's own order, and the other has that of some other logic. Where each has the inner signals of its model, two easy
 * comparisons take the place of a hopeless one.
 *
 * @param aig a graph with the inputs of the source
 */
public record Reordering(Aig aig, int[] inOwnOrder, int[] inOtherOrder) {
    /** With fewer of its signals than this share lost, a sum is left as it is. */
    private static final double FEW_LOST = 0.1;

    private static final int FEWEST_LOST = 8;

    /** Nothing, unless the cones of {@code roots} hold a sum that those of {@code others} add up in another order. */
    public static Optional<Reordering> of(Aig source, int[] roots, int[] others, Progress progress) {
        int[] stacked = stackedXors(source, roots);
        if (stacked.length < 2 * FEWEST_LOST) {
            return Optional.empty();
        }
        Evidence evidence = new Evidence(source, others, progress);
        long lost = IntStream.range(0, stacked.length / 2)
                .filter(k -> !evidence.hasTwinOf(stacked[2 * k]) && !evidence.hasTwinOf(stacked[2 * k + 1]))
                .count();
        if (lost < Math.max(FEWEST_LOST, FEW_LOST * stacked.length / 2)) {
            return Optional.empty();
        }
        Heaps heaps = Heaps.of(source, roots, progress);
        Aig aig = heaps.aig();
        Samples samples = heaps.samples();
        List<Heap> moved = heaps.list().stream()
                .filter(heap -> isMoved(heap, heaps, evidence, progress))
                .toList();
        if (moved.isEmpty()) {
            return Optional.empty();
        }
        int[] inputs = IntStream.range(0, aig.inputCount()).map(aig::input).toArray();
        int[] own = heaps.rebuilt(
                moved, inputs, aig::and, (heap, columns) -> Tally.word(aig, columns, new Replay(heap, samples)));
        int[] other = heaps.rebuilt(
                moved,
                inputs,
                aig::and,
                (heap, columns) -> Tally.word(
                        aig,
                        Heap.compacted(columns),
                        (column, tally) -> Imitation.plan(tally, samples, evidence, progress)));
        return Optional.of(new Reordering(aig, own, other));
    }

    /** Pairs of an XOR and an XOR that it reads. In an adder tree one of each pair is a sum, which a mapper would keep. */
    private static int[] stackedXors(Aig aig, int[] roots) {
        boolean[] inside = aig.cone(roots);
        IntStream.Builder pairs = IntStream.builder();
        for (int node = 1; node < inside.length; node++) {
            for (int operand : inside[node] ? Adders.writtenXor(aig, node) : new int[0]) {
                if (Adders.writtenXor(aig, Aig.node(operand)).length > 0) {
                    pairs.add(node).add(Aig.node(operand));
                }
            }
        }
        return pairs.build().toArray();
    }

    private static boolean isMoved(Heap heap, Heaps heaps, Evidence evidence, Progress progress) {
        Samples samples = heaps.samples();
        int[] inner = heap.inner();
        long kept = Arrays.stream(inner)
                .filter(signal -> evidence.has(samples.key(signal)))
                .count();
        if (kept > (1 - FEW_LOST) * inner.length) {
            return false;
        }
        int[] signs = {0};
        Tally.word(
                heaps.aig(),
                Heap.compacted(heap.columns()),
                (column, tally) -> signs[0] += Imitation.plan(tally, samples, evidence, progress));
        return signs[0] > kept + FEW_LOST * heap.surplus();
    }
}
