package org.limen.format.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.limen.api.model.NumericTable;
import org.limen.api.service.Context;
import org.limen.api.service.Source;
import org.limen.api.service.SourceLines;
import org.limen.csv.CsvInput;
import org.limen.csv.Numerals;

/** Reads numbers from CSV, with an optional header above them and an optional column of names before them. */
record CsvMatrix(CsvInput input, Context context) {
    private static final double ROUNDING = 1e-3;

    /** Reads from the present row on. */
    NumericTable read(Source source) {
        List<String> header = isHeader() ? input.texts() : List.of();
        if (!header.isEmpty() && !input.next()) {
            throw source.error(0, "the table has a header, but no row of numbers");
        }
        if (header.isEmpty() && input.width() > 2 && countsFrom(0, 0)) {
            context.note(source.name()
                    + ": the first row, 0, 1, 2 and so on, is read as data; if it is a data frame's header, remove it");
        }
        boolean emptyCorner = !header.isEmpty() && header.get(0).isEmpty();
        boolean named = input.width() > 1 && (emptyCorner || !(input.isNumber(0) || input.isEmpty(0)));
        int firstLine = input.line();
        int lastLine;
        int first = named ? 1 : 0;
        List<String> rowNames = new ArrayList<>();
        List<NumericTable.Row> rows = new ArrayList<>();
        do {
            double[] values = input.width() == 1 && !input.isNumber(0)
                    ? betweenBlanks()
                    : IntStream.range(first, input.width())
                            .mapToDouble(input::number)
                            .toArray();
            if (!rows.isEmpty() && values.length != rows.get(0).values().length) {
                throw input.error("this row has " + values.length + " numbers, but the first has "
                        + rows.get(0).values().length);
            }
            if (named && !emptyCorner && input.isNumber(0)) {
                throw source.error(
                        firstLine,
                        "column 1: '" + rowNames.get(0) + "' is not a number, but line " + input.line()
                                + " has one there; a column of names needs an empty cell above it if some names are numbers");
            }
            if (named) {
                rowNames.add(input.text(0));
            }
            rows.add(new NumericTable.Row(null, values));
            Limits.check(source, input.line(), rows.size(), values.length, (double) rows.size() * values.length);
            context.progress().check();
            lastLine = input.line();
        } while (input.next());
        if (named && isTotal(rowNames.get(rows.size() - 1), rows)) {
            throw source.error(lastLine, "this row is the total of those above; remove it");
        }
        int width = rows.get(0).values().length;
        return new NumericTable(
                header.size() == first + width ? header.subList(first, header.size()) : List.of(),
                rowNames,
                width,
                rows,
                false);
    }

    private static boolean isTotal(String lastName, List<NumericTable.Row> rows) {
        NumericTable.Row last = rows.get(rows.size() - 1);
        return lastName.matches("(?i)(grand )?(totals?|sum):?")
                && IntStream.range(0, last.values().length).allMatch(column -> {
                    double all =
                            rows.stream().mapToDouble(row -> row.get(column)).sum();
                    return Math.abs(all - 2 * last.get(column)) <= ROUNDING * Math.max(1, Math.abs(all));
                });
    }

    /** A row is data if it holds a number after its first cell, or starts with one; a slip in it is then an error. */
    private boolean isHeader() {
        if (input.width() == 1) {
            return !Numerals.standsForNumber(input.text(0))
                    && Words.number(input.text(0).split("\\h+", 2)[0]).isEmpty();
        }
        return (input.isEmpty(0) && (countsFrom(1, 0) || countsFrom(1, 1)))
                || IntStream.range(0, input.width()).noneMatch(column -> Numerals.standsForNumber(input.text(column)));
    }

    /** Whether the cells from a column on count up, as data frames head columns that have no names. */
    private boolean countsFrom(int firstColumn, int firstNumber) {
        return IntStream.range(firstColumn, input.width())
                .allMatch(column -> input.text(column).equals(Integer.toString(column - firstColumn + firstNumber)));
    }

    /** The row of a file whose numbers are divided by blanks, as NumPy saves them by default. */
    private double[] betweenBlanks() {
        return SourceLines.words(input.text(0)).stream()
                .mapToDouble(
                        word -> Words.number(word).orElseThrow(() -> input.error("'" + word + "' is not a number")))
                .toArray();
    }
}
