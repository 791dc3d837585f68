package org.limen.format.circuits.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.limen.api.Spelling;
import org.limen.api.model.DependencyOrder;
import org.limen.api.service.Source;

/** Checks the {@code .subckt} lines of a file before any is expanded: the models, their ports, and the size in all. */
final class BlifHierarchy {
    private BlifHierarchy() {}

    static void check(Source source, BlifModel root, Map<String, BlifModel> models) {
        List<BlifModel> reached = new ArrayList<>(List.of(root));
        Map<BlifModel, Integer> index = new HashMap<>(Map.of(root, 0));
        List<int[]> children = new ArrayList<>();
        for (int i = 0; i < reached.size(); i++) {
            IntStream.Builder used = IntStream.builder();
            for (BlifModel.Instance instance : reached.get(i).instances()) {
                BlifModel model = modelOf(source, instance, models);
                if (index.putIfAbsent(model, reached.size()) == null) {
                    reached.add(model);
                }
                used.add(Objects.requireNonNull(index.get(model)));
            }
            children.add(used.build().toArray());
        }
        DependencyOrder order = DependencyOrder.of(reached.size(), children::get);
        if (order.cycle().length > 0) {
            throw source.error(
                    reached.get(order.cycle()[0]).instances().get(0).line(),
                    "a model contains itself: " + order.describeCycle(model -> reached.get(model).name));
        }
        checkExpansion(
                source,
                reached,
                children,
                order,
                model -> 1 + model.statements.size(),
                Limits.EXPANDED_GATES,
                "gates and ports");
        checkExpansion(
                source,
                reached,
                children,
                order,
                BlifModel::coverCharacters,
                Limits.EXPANDED_COVERS,
                "characters of covers");
    }

    private static void checkExpansion(
            Source source,
            List<BlifModel> reached,
            List<int[]> children,
            DependencyOrder order,
            ToLongFunction<BlifModel> own,
            int limit,
            String what) {
        long[] size = new long[reached.size()];
        for (int model : order.order()) {
            long inner = Arrays.stream(children.get(model))
                    .mapToLong(child -> size[child])
                    .sum();
            if (inner > limit) {
                throw source.error(
                        reached.get(model).instances().get(0).line(),
                        "the subcircuits of '" + reached.get(model).name + "' expand to more than the limit of " + limit
                                + " " + what);
            }
            size[model] = inner + own.applyAsLong(reached.get(model));
        }
    }

    private static BlifModel modelOf(Source source, BlifModel.Instance instance, Map<String, BlifModel> models) {
        BlifModel model = models.get(instance.model());
        if (model == null) {
            throw source.error(
                    instance.line(),
                    "the model '" + instance.model() + "' is not in this file"
                            + (instance.model().startsWith("$")
                                    ? "; in Yosys, run techmap and dffunmap before write_blif"
                                    : Spelling.hint(instance.model(), models.keySet())));
        }
        for (String formal : instance.actualOfFormal().keySet()) {
            if (!model.inputs.contains(formal) && !model.outputs.contains(formal)) {
                throw source.error(instance.line(), "the model '" + model.name + "' has no port '" + formal + "'");
            }
        }
        for (String input : model.inputs) {
            if (!instance.actualOfFormal().containsKey(input)) {
                throw source.error(
                        instance.line(), "the input '" + input + "' of '" + model.name + "' is not connected");
            }
        }
        return model;
    }
}
