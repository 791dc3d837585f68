package org.limen.format.tables;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.limen.api.model.NameTable;
import org.limen.api.model.NumericTable;
import org.limen.api.service.Source;

/** Named edges, gathered into a matrix whose rows are the sources. Nodes keep the order in which they first appear. */
final class EdgeList {
    static final Set<String> SOURCES = Set.of("source", "from", "pre", "regulator");
    static final Set<String> TARGETS = Set.of("target", "to", "post");
    static final Set<String> WEIGHTS = Set.of("weight", "sign", "interaction", "effect", "type");

    private static final Set<String> EXCITING =
            Set.of("+", "->", "activates", "activation", "activate", "excites", "excitatory", "positive");
    private static final Set<String> INHIBITING =
            Set.of("-", "-|", "inhibits", "inhibition", "inhibit", "represses", "repression", "inhibitory", "negative");

    private final NameTable nodes = new NameTable();
    private final SparseEntries entries = new SparseEntries();

    /** The weight that a number or a sign stands for. */
    static OptionalDouble weight(String word) {
        OptionalDouble number = Words.number(word);
        if (number.isPresent()) {
            return number;
        }
        String sign = word.toLowerCase(Locale.ROOT);
        return EXCITING.contains(sign)
                ? OptionalDouble.of(1)
                : INHIBITING.contains(sign) ? OptionalDouble.of(-1) : number;
    }

    static String noWeight(String word) {
        return "'" + word + "' is neither a number nor a sign such as +, -, activates or inhibits";
    }

    int node(String name) {
        return nodes.number(name);
    }

    void add(String source, String target, double weight) {
        entries.add(node(source), node(target), weight);
    }

    NumericTable toTable(Source source) {
        if (nodes.size() == 0) {
            throw source.error(0, "the file is empty; it lists no edge");
        }
        List<String> names =
                IntStream.range(0, nodes.size()).mapToObj(nodes::name).toList();
        return new NumericTable(names, names, names.size(), entries.toRows(names.size(), source), true);
    }
}
