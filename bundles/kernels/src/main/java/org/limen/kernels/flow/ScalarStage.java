package org.limen.kernels.flow;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A program for units that have too few like them to share a loop. It is interpreted until generating code repays. */
final class ScalarStage implements Stage {
    /** Beyond this, a method is too long for the JIT, and the interpreter here is the faster one. */
    private static final int LONGEST_METHOD = 500;

    private static final int WORK_BEFORE_CODE = 1_000_000;

    /** The work after which a program asks whether so many like it have gone before that code is worth having now. */
    private static final int WORK_BEFORE_ASKING = 5_000;

    private final Program program;
    private final int dimension;
    private final int[] order;
    private final Program.Instruction[] instructions;
    private final int[] slots;

    // Threads may race on these two: both ways of running give the same bits.
    private long work;
    private Bytecode.@Nullable Straight generated;

    ScalarStage(Program program, int dimension) {
        this.program = program;
        this.dimension = dimension;
        order = program.live();
        instructions = new Program.Instruction[order.length];
        slots = new int[order.length];
        for (int k = 0; k < order.length; k++) {
            instructions[k] = program.get(order[k]);
            Primitive op = instructions[k].op();
            slots[k] = op == Primitive.LOAD || op == Primitive.STORE ? program.slots(order[k])[0] : 0;
        }
    }

    @Override
    public void run(Frame frame) {
        Bytecode.Straight code = generated;
        if (code != null) {
            code.run(frame.state, frame.memory, frame.rates);
        } else {
            interpret(frame);
        }
    }

    @Override
    public void compile() {
        if (order.length <= LONGEST_METHOD) {
            generated = Bytecode.straight(program, dimension);
        }
    }

    private void interpret(Frame frame) {
        double[] values = frame.registers(program.size());
        for (int k = 0; k < order.length; k++) {
            Program.Instruction next = instructions[k];
            switch (next.op()) {
                case NUMBER -> values[order[k]] = next.number();
                case LOAD -> values[order[k]] = frame.read(slots[k]);
                case STORE -> frame.target(slots[k])[slots[k]] = values[next.a()];
                default -> values[order[k]] = next.op().apply(values[next.a()], values[next.b()], values[next.c()]);
            }
        }
        work += order.length;
        boolean asks = work > WORK_BEFORE_ASKING && work - order.length <= WORK_BEFORE_ASKING;
        if (work > WORK_BEFORE_CODE || (asks && CodeCache.SHARED.isCommon(outline()))) {
            compile();
        }
    }

    /** A hash of all but the numbers. */
    private int outline() {
        int hash = Arrays.hashCode(slots);
        for (Program.Instruction instruction : instructions) {
            hash = 31 * hash + instruction.op().ordinal();
        }
        return hash;
    }
}
