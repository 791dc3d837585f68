package org.limen.synthesis.mapping.arithmetic;

import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.limen.api.bound.UpdateRule;
import org.limen.api.model.Network;
import org.limen.api.option.Options;
import org.limen.api.service.Context;
import org.limen.api.service.MappingPass;
import org.limen.logic.Aig;
import org.limen.logic.Circuit;
import org.limen.logic.arithmetic.Heap;
import org.limen.logic.arithmetic.Heaps;
import org.limen.logic.threshold.Technology;
import org.limen.logic.threshold.ThresholdIdentifier;
import org.limen.synthesis.mapping.net.Library;
import org.limen.synthesis.mapping.net.Netlist;
import org.limen.synthesis.mapping.pass.NetlistNetwork;
import org.osgi.service.component.annotations.Component;

/** Finds sums of many bits, whatever their adders look like, and adds the bits up anew in the order that suits the goal. */
@Component(service = MappingPass.class)
public final class AdderTreePass implements MappingPass {
    /** Finding the sums, and twice more for the proofs, would take minutes beyond this. */
    private static final int MOST_UNITS = 150_000;

    @Override
    public String id() {
        return "adder-trees";
    }

    @Override
    public String summary() {
        return "rebuilds multipliers, counters and other sums of many bits as trees of threshold gates";
    }

    @Override
    public Stage stage() {
        return Stage.SOURCE;
    }

    @Override
    public Optional<Network> propose(Network logic, Options request, Context context) {
        if (request.text("effort").equals("fast") || logic.units().size() > MOST_UNITS) {
            return Optional.empty();
        }
        Circuit circuit = Circuit.of(context.bind(logic), UpdateRule.AllAtOnce.SETTLED, context.progress());
        Heaps heaps = Heaps.of(circuit.aig(), circuit.outputLiterals(), context.progress());
        if (heaps.list().isEmpty()) {
            return Optional.empty();
        }
        Library library = new Library(new ThresholdIdentifier(Technology.ANY, context.progress()), false);
        Netlist netlist = new Netlist(library, logic.inputs().size());
        boolean shallow = Set.of("balanced", "levels").contains(request.text("goal"));
        Counters counters = new Counters(netlist, request.integer("fan-in"), shallow);
        int[] inputs =
                IntStream.rangeClosed(1, netlist.inputCount()).map(Aig::literal).toArray();
        int[] roots = heaps.rebuilt(
                heaps.list(), inputs, counters::and, (heap, columns) -> counters.word(Heap.compacted(columns)));
        return Optional.of(NetlistNetwork.of(netlist.finish(roots)));
    }
}
