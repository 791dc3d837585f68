package org.limen.api.model;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.limen.api.expr.Expr;
import org.limen.api.expr.Op;

/** Reads a table of numbers as a truth table. It has 2^n rows, so the number of rows says which columns are inputs. */
final class TruthRows {
    private TruthRows() {}

    static Optional<Network> network(NumericTable table) {
        int inputs = Integer.numberOfTrailingZeros(table.rows().size());
        if (!isTruthTable(table, inputs)) {
            return Optional.empty();
        }
        List<String> names = table.columnNames();
        List<Expr> high = names.stream().limit(inputs).map(Expr::name).toList();
        List<Expr> low = high.stream().map(Expr::not).toList();
        NetworkBuilder network = Network.builder().inputs(names.subList(0, inputs));
        IntStream.range(inputs, names.size()).forEach(output -> {
            List<Expr> minterms = table.rows().stream()
                    .filter(row -> row.get(output) == 1)
                    .map(row -> Expr.apply(
                            Op.AND,
                            IntStream.range(0, inputs)
                                    .mapToObj(input -> (row.get(input) == 1 ? high : low).get(input))
                                    .toList()))
                    .toList();
            Expr rule = minterms.isEmpty() ? Expr.ZERO : Expr.apply(Op.OR, minterms);
            network.unit(names.get(output), "logic").from(rule.names()).param("rule", rule);
            network.output(names.get(output));
        });
        return Optional.of(network.build());
    }

    private static boolean isTruthTable(NumericTable table, int inputs) {
        int columns = table.columnCount();
        if (table.edgeList()
                || inputs == 0
                || inputs >= columns
                || table.rows().size() != 1 << inputs
                || Set.copyOf(table.columnNames()).size() != columns
                || table.rowNames().stream().anyMatch(table.columnNames()::contains)) {
            return false;
        }
        BitSet vectors = new BitSet();
        for (NumericTable.Row row : table.rows()) {
            int vector = 0;
            for (int column = 0; column < columns; column++) {
                if (row.get(column) != 0 && row.get(column) != 1) {
                    return false;
                }
                vector |= column < inputs && row.get(column) == 1 ? 1 << column : 0;
            }
            vectors.set(vector);
        }
        return vectors.cardinality() == table.rows().size();
    }
}
