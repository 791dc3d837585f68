package org.limen.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** How a file is laid out, judged from its first lines: the separator, and the rows of title above the table. */
final class Layout {
    private static final int CELLS_JUDGED = 10_000;
    private static final Pattern HALVES = Pattern.compile("-?\\d+,\\d+");
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',');
    private static final Pattern PADDED_QUOTE = Pattern.compile("(?m)(^|[,;\t]) +\"|\" +([,;\t]|$)");

    private final boolean paddedQuotes;
    private final char separator;
    private final List<List<String>> rows;

    Layout(String sample) {
        paddedQuotes = sample.indexOf('"') >= 0 && PADDED_QUOTE.matcher(sample).find();
        char best = ',';
        long bestScore = 0;
        for (char candidate : SEPARATORS) {
            long score = sample.indexOf(candidate) < 0
                    ? 0
                    : split(sample, candidate).stream()
                            .filter(Layout::isDivided)
                            .count();
            if (score > bestScore) {
                best = candidate;
                bestScore = score;
            }
        }
        separator = best;
        rows = split(sample, best);
    }

    char separator() {
        return separator;
    }

    Iterator<Cells> read(Reader text) {
        return read(text, separator);
    }

    private Iterator<Cells> read(Reader text, char between) {
        return CsvReader.builder()
                .fieldSeparator(between)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(paddedQuotes)
                .build(new Cells(), text)
                .iterator();
    }

    private List<List<String>> split(String sample, char between) {
        List<List<String>> found = new ArrayList<>();
        try {
            read(new StringReader(sample), between).forEachRemaining(cells -> found.add(cells.texts(CELLS_JUDGED)));
            return found;
        } catch (CsvParseException e) {
            // A wrong separator, or a sample that ends inside quotes. A real fault is met again in the real reading.
            return found;
        }
    }

    /** Whether the row has several cells, and the separator was neither padding beside another nor inside its quotes. */
    private static boolean isDivided(List<String> row) {
        return row.size() > 1
                && row.stream().noneMatch(cell -> cell.contains(",\"") || cell.contains("\","))
                && !row.subList(0, row.size() - 1).stream().allMatch(cell -> cell.endsWith(",") || cell.endsWith(";"));
    }

    /** Whether a number in the sample can only have a decimal comma. */
    boolean showsDecimalCommas() {
        return rows.stream().flatMap(List::stream).anyMatch(Numerals::hasPlainDecimalComma);
    }

    /** The rows above the first in which at least half of the names are expected; with no such row, those of a title. */
    int rowsAbove(Predicate<String> expected) {
        int titles = titleRows();
        for (int at = 0; at < rows.size(); at++) {
            List<String> names = rows.get(at).stream()
                    .filter(cell -> !cell.isEmpty())
                    .map(Names::read)
                    .toList();
            if (2 * names.stream().filter(expected).count() >= names.size()) {
                return at;
            } else if (at >= titles && names.stream().allMatch(Numerals::isNumber)) {
                // Data has begun. If the lone cell before it was no title, it was the header.
                return at == titles ? Math.max(0, at - 1) : titles;
            }
        }
        return titles;
    }

    /** Whether one word stands above rows such as 0,25: a title over two columns, or the heading of decimal commas. */
    boolean mayBeOneColumn() {
        int titles = titleRows();
        return separator == ','
                && titles > 0
                && rows.get(titles - 1).size() == 1
                && rows.subList(titles, rows.size()).stream()
                        .allMatch(row -> HALVES.matcher(String.join(",", row)).matches())
                && rows.subList(titles, rows.size()).stream()
                        .anyMatch(row -> !row.get(row.size() - 1).matches("[01]"));
    }

    int titleRows() {
        int titles = 0;
        while (titles + 1 < rows.size() && isTitle(rows.get(titles), rows.get(titles + 1))) {
            titles++;
        }
        return titles;
    }

    private boolean isTitle(List<String> row, List<String> next) {
        List<String> last = rows.get(rows.size() - 1);
        if (row.get(0).isEmpty() || row.stream().anyMatch(Numerals::standsForNumber)) {
            return false;
        } else if (filled(last) == 1 && filled(next) == 1) {
            return !Numerals.standsForNumber(next.get(0)) && Numerals.isNumber(last.get(0));
        }
        return filled(row) == 1 || (filled(row) < filled(next) && next.stream().noneMatch(Numerals::isNumber));
    }

    private static long filled(List<String> row) {
        return row.stream().filter(cell -> !cell.isEmpty()).count();
    }
}
