package org.limen.kernels.flow;

import java.util.function.Consumer;

/**
 * One slot of a stage, computed alone to the same bits.
 *
 * @param reads the slots that it depends on while every crossing is held
 * @param cost about the number of its operations
 */
record Assignment(int slot, int[] reads, int cost, Consumer<Frame> compute) {}
