package org.limen.kernels.flow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Weighted sums that are due at the same point. A sparse matrix is held by rows. A dense one is held by columns, since
 * the JIT vectorises the update of every sum by a few sources and does not vectorise a dot product.
 */
final class SumStage implements Stage {
    /** A weighted sum of slots, and the slot that takes it. */
    record Sum(int slot, int[] sources, double[] weights, Saturation saturation) {}

    private static final int FEWEST_DENSE_ROWS = 16;

    /** A smaller matrix stays in cache, where all its columns cost less than some of its rows. */
    private static final int FEWEST_SKIPPED_EDGES = 100_000;

    private final List<Sum> sums;
    private final int[] targets;
    private final int[] sources;

    /** For a sparse matrix, each row's sources as positions in {@link #sources}. */
    private final int[][] rows;

    /** For a dense matrix, each source's weights, and up to three columns of zeros. */
    private final double[][] columns;

    private final @Nullable SaturatingRows saturating;

    SumStage(List<Sum> sums, Scratch scratch) {
        targets = sums.stream().mapToInt(Sum::slot).toArray();
        BitSet read = new BitSet();
        long edges = 0;
        for (Sum sum : sums) {
            edges += sum.sources().length;
            for (int source : sum.sources()) {
                read.set(source);
            }
        }
        sources = read.stream().toArray();
        boolean dense = sums.size() >= FEWEST_DENSE_ROWS && 4 * edges >= (long) sums.size() * sources.length;
        this.sums = dense ? List.of() : sums;
        rows = new int[dense ? 0 : sums.size()][];
        boolean saturates = dense
                && edges >= FEWEST_SKIPPED_EDGES
                && sums.stream().noneMatch(sum -> sum.saturation().equals(Saturation.NONE));
        double[][] fullRows = new double[saturates ? sums.size() : 0][sources.length];
        columns = new double[dense && !saturates ? (sources.length + 3) / 4 * 4 : 0][(sums.size() + 9) / 8 * 8 - 2];
        for (int row = 0; row < sums.size(); row++) {
            Sum sum = sums.get(row);
            int[] positions = positions(sum.sources());
            if (dense) {
                for (int k = 0; k < positions.length; k++) {
                    if (saturates) {
                        fullRows[row][positions[k]] += sum.weights()[k];
                    } else {
                        columns[positions[k]][row] += sum.weights()[k];
                    }
                }
            } else {
                rows[row] = positions;
            }
        }
        saturating = saturates
                ? new SaturatingRows(
                        fullRows, targets, sums.stream().map(Sum::saturation).toArray(Saturation[]::new), scratch)
                : null;
    }

    private SumStage(SumStage sparse, List<Sum> sums) {
        this.sums = sums;
        targets = sparse.targets;
        sources = sparse.sources;
        rows = sparse.rows;
        columns = sparse.columns;
        saturating = null;
    }

    /** The stage for the same sums under other weights. A dense matrix is nothing but its weights. */
    SumStage with(List<Sum> reweighted, Scratch scratch) {
        return isDense() ? new SumStage(reweighted, scratch) : new SumStage(this, reweighted);
    }

    boolean isDense() {
        return rows.length == 0;
    }

    private int[] positions(int[] slots) {
        int[] positions = new int[slots.length];
        for (int k = 0, guess = 0; k < slots.length; guess = positions[k++] + 1) {
            boolean next = guess < sources.length && sources[guess] == slots[k];
            positions[k] = next ? guess : Arrays.binarySearch(sources, slots[k]);
        }
        return positions;
    }

    @Override
    public void run(Frame frame) {
        double[] x = gather(frame);
        if (saturating != null) {
            saturating.multiply(x, frame);
            return;
        }
        if (isDense()) {

            multiplyDense(x, frame);
            return;
        }
        for (int row = 0; row < rows.length; row++) {
            frame.memory[targets[row]] = dot(rows[row], sums.get(row).weights(), x);
        }
    }

    @Override
    public void assignments(Consumer<Assignment> each) {
        for (int k = 0; k < targets.length; k++) {
            int row = k;
            int[] reads = isDense() ? sources : sums.get(row).sources();
            each.accept(new Assignment(
                    targets[row], reads, reads.length, frame -> frame.memory[targets[row]] = alone(row, frame)));
        }
    }

    /** One sum, with its terms added in the order in which {@link #run} adds them. */
    private double alone(int row, Frame frame) {
        double total = 0;
        if (!isDense()) {
            Sum sum = sums.get(row);
            for (int k = 0; k < sum.sources().length; k++) {
                total += sum.weights()[k] * frame.read(sum.sources()[k]);
            }
            return total;
        }
        double[] x = gather(frame);
        if (saturating != null) {
            return saturating.alone(row, x, frame);
        }
        for (int k = 0; k < columns.length; k += 4) {
            total += (x[k] * columns[k][row] + x[k + 1] * columns[k + 1][row])
                    + (x[k + 2] * columns[k + 2][row] + x[k + 3] * columns[k + 3][row]);
        }
        return total;
    }

    /** The values of the sources, and three zeros. */
    private double[] gather(Frame frame) {
        double[] x = frame.registers(sources.length + 3);
        for (int k = 0; k < sources.length; k++) {
            x[k] = frame.read(sources[k]);
        }
        Arrays.fill(x, sources.length, sources.length + 3, 0);
        return x;
    }

    private static double dot(int[] positions, double[] weights, double[] x) {
        double sum = 0;
        for (int k = 0; k < positions.length; k++) {
            sum += weights[k] * x[positions[k]];
        }
        return sum;
    }

    private void multiplyDense(double[] x, Frame frame) {
        double[] total = frame.columns(1, targets.length)[0];
        Arrays.fill(total, 0, targets.length, 0);
        for (int k = 0; k < columns.length; k += 4) {
            addFour(total, k, x[k], x[k + 1], x[k + 2], x[k + 3]);
        }
        for (int row = 0; row < targets.length; row++) {
            frame.memory[targets[row]] = total[row];
        }
    }

    private void addFour(double[] total, int first, double a, double b, double c, double d) {
        double[] wa = columns[first];
        double[] wb = columns[first + 1];
        double[] wc = columns[first + 2];
        double[] wd = columns[first + 3];
        int count = targets.length;
        for (int i = 0; i < count; i++) {
            total[i] += (a * wa[i] + b * wb[i]) + (c * wc[i] + d * wd[i]);
        }
    }
}
