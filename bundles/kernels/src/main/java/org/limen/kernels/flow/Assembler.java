package org.limen.kernels.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.limen.api.Progress;
import org.limen.api.bound.Node;

/** Builds a list of stages: a loop for each large batch of like things, and scalar programs for all the rest. */
final class Assembly {
    private static final int FEWEST_IN_A_LOOP = 24;
    private static final int SCALAR_PROGRAM_SIZE = 250;
    private static final int MOST_INLINE_EDGES = 150;

    final List<Batch.Watch> watches = new ArrayList<>();

    private final Layout layout;
    private final Wiring wiring;
    private final Progress progress;
    private final List<Stage> stages = new ArrayList<>();
    private Program scalar = new Program();
    private boolean hidesJumps;

    Assembly(Layout layout, Wiring wiring, Progress progress) {
        this.layout = layout;
        this.wiring = wiring;
        this.progress = progress;
    }

    /** The stages that compute every algebraic value, crossing and rate. */
    Stage[] rates() {
        wiring.rounds.forEach(this::add);
        add(wiring.last);
        layout.alike.values().forEach(nodes -> addNodes(nodes, true, NodeEquations::rates));
        addSynapses((batch, lowering) -> lowering.times(
                lowering.minus(
                        batch.load(synapse -> layout.delayed(synapse.source(), synapse.delay())),
                        batch.load(this::coordinate)),
                batch.parameter(synapse -> 1 / synapse.tau())));
        return finish();
    }

    /** The stages that, after those of the rates, compute each rate's derivative by its own coordinate. */
    Stage[] slopes() {
        layout.alike.values().forEach(nodes -> addNodes(nodes, false, NodeEquations::slopes));
        addSynapses((batch, lowering) -> batch.parameter(synapse -> -1 / synapse.tau()));
        return finish();
    }

    boolean hidesJumps() {
        return hidesJumps;
    }

    private void add(Wiring.Round round) {
        for (boolean strict : new boolean[] {false, true}) {
            for (boolean moves : new boolean[] {false, true}) {
                List<Wiring.Bit> bits = round.bits.keySet().stream()
                        .filter(bit -> bit.strict() == strict && layout.moves(bit.source()) == moves)
                        .toList();
                addBatches(bits, Wiring.Bit::signal, batch -> {
                    int margin = batch.program.apply(
                            Primitive.SUBTRACT, batch.load(Wiring.Bit::source), batch.parameter(Wiring.Bit::level));
                    batch.store(
                            bit -> Objects.requireNonNull(round.bits.get(bit)),
                            batch.side(strict ? Crossing.Kind.ABOVE_ZERO : Crossing.Kind.AT_LEAST_ZERO, margin, true));
                });
            }
        }
        addSums(round.sums);
        round.calls.forEach(this::addStage);
        hidesJumps |= !round.calls.isEmpty();
        round.values.values().forEach(nodes -> addNodes(nodes, true, NodeEquations::values));
    }

    private void addSums(List<SumStage.Sum> sums) {
        if (sums.stream().mapToLong(sum -> sum.sources().length).sum() > MOST_INLINE_EDGES) {
            addStage(new SumStage(sums, layout));
            return;
        }
        for (SumStage.Sum sum : sums) {
            addBatches(List.of(sum), member -> 0, batch -> {
                Program program = batch.program;
                int total = program.number(0);
                for (int k = 0; k < sum.sources().length; k++) {
                    int source = sum.sources()[k];
                    int term = program.apply(
                            Primitive.MULTIPLY, program.number(sum.weights()[k]), batch.load(member -> source));
                    total = program.apply(Primitive.ADD, total, term);
                }
                batch.store(SumStage.Sum::slot, total);
            });
        }
    }

    private void addNodes(List<Node> nodes, boolean watching, Consumer<NodeEquations> part) {
        addBatches(nodes, Node::signal, batch -> {
            Lowering lowering = new Lowering(batch, watching);
            part.accept(new NodeEquations(batch, wiring, lowering));
            hidesJumps |= lowering.hidesJumps();
        });
    }

    private void addSynapses(BiFunction<Batch<Layout.Synapse>, Lowering, Integer> result) {
        addBatches(
                List.copyOf(layout.synapses.keySet()),
                Layout.Synapse::source,
                batch -> batch.store(this::coordinate, result.apply(batch, new Lowering(batch, false))));
    }

    private int coordinate(Layout.Synapse synapse) {
        return Objects.requireNonNull(layout.synapses.get(synapse));
    }

    private <M> void addBatches(List<M> members, ToIntFunction<M> signal, Consumer<Batch<M>> write) {
        if (members.size() >= FEWEST_IN_A_LOOP) {
            Program program = new Program();
            write.accept(new Batch<>(program, layout, members, watches, signal));
            addStage(new ColumnStage(program, members.size()));
            return;
        }
        for (M member : members) {
            write.accept(new Batch<>(scalar, layout, List.of(member), watches, signal));
            if (scalar.size() > SCALAR_PROGRAM_SIZE) {
                closeScalar();
            }
        }
    }

    private void addStage(Stage stage) {
        closeScalar();
        stages.add(stage);
    }

    private void closeScalar() {
        progress.check();
        if (scalar.live().length > 0) {
            stages.add(new ScalarStage(scalar, layout.dimension));
        }
        scalar = new Program();
    }

    private Stage[] finish() {
        closeScalar();
        return stages.toArray(Stage[]::new);
    }
}
