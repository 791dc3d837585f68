package org.limen.format.tables;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.limen.api.model.NumericTable;
import org.limen.api.service.Context;
import org.limen.api.service.Format;
import org.limen.api.service.Source;
import org.limen.api.service.SourceLines;
import org.limen.csv.CsvInput;

/**
 * Reads an edge list in words: {@code source target weight}, or in a SIF file {@code source sign target...}. The first
 * edge or the header shows whether commas or semicolons divide the words; otherwise tabs do, or else blanks.
 */
final class EdgeLines {
    private static final int MOST_TITLE_LINES = 10;
    private static final Pattern COMMENT = Pattern.compile("(^|\\h)#");
    private static final Pattern MARKED = Pattern.compile("[^,;(\\h]++\\h*+([,;])\\h*+[^,;\\h]++[,;\\h]*+");
    /** What NetworkX writes in place of a weight. */
    private static final Pattern ATTRIBUTES = Pattern.compile("\\{(?:'weight': (?:np\\.\\w++\\()?([^,()}]++)\\)?)?}$");

    private record Line(int number, String text) {}

    private final Source source;
    private final boolean sif;
    private final EdgeList edges = new EdgeList();
    private final Set<List<String>> interactions = new HashSet<>();
    private char mark = ' ';
    private boolean targetFirst;

    EdgeLines(Source source) {
        this.source = source;
        sif = Format.extensionOf(source.name()).equals(".sif");
    }

    NumericTable read(Context context) throws IOException {
        SourceLines lines = new SourceLines(source, context.progress());
        List<Line> first = new ArrayList<>();
        Line line = next(lines);
        for (; line != null && first.size() <= MOST_TITLE_LINES; line = next(lines)) {
            first.add(line);
        }
        belowHeader(first, context).forEach(this::add);
        for (; line != null; line = next(lines)) {
            add(line);
        }
        return edges.toTable(source);
    }

    private static @Nullable Line next(SourceLines lines) throws IOException {
        for (String text = lines.next(); text != null; text = lines.next()) {
            String content = (text.indexOf('#') < 0 ? text : COMMENT.split(text, 2)[0]).strip();
            if (!content.isEmpty()) {
                return new Line(lines.number(), lines.decoded(content));
            }
        }
        return null;
    }

    /** Settles the separator and the order of the columns, and passes over the header with any title above it. */
    private List<Line> belowHeader(List<Line> first, Context context) {
        for (int at = 0; at < first.size(); at++) {
            for (char candidate : new char[] {';', ',', ' '}) {
                List<String> names = words(first.get(at).text().toLowerCase(Locale.ROOT), candidate);
                if (isHeader(names, EdgeList.SOURCES, EdgeList.TARGETS)
                        || isHeader(names, EdgeList.TARGETS, EdgeList.SOURCES)) {
                    mark = candidate;
                    targetFirst = EdgeList.TARGETS.contains(names.get(0));
                    first.subList(0, at).forEach(title -> context.note(CsvInput.titleNote(source, title.text())));
                    return first.subList(at + 1, first.size());
                }
            }
        }
        mark = first.stream()
                .map(line -> markOf(line.text()))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(' ');
        return first;
    }

    private boolean isHeader(List<String> names, Set<String> left, Set<String> right) {
        return names.size() > 1
                && left.contains(names.get(0))
                && right.contains(names.get(sif ? names.size() - 1 : 1))
                && (names.size() == 2 || EdgeList.weight(names.get(sif ? 1 : 2)).isEmpty());
    }

    /** The separator under which a line is an edge, if there is one. */
    private Optional<Character> markOf(String text) {
        for (char candidate : new char[] {';', ',', ' '}) {
            if (isWeighted(text, candidate)) {
                return Optional.of(candidate);
            }
        }
        Matcher pair = MARKED.matcher(text);
        return pair.matches()
                ? Optional.of(pair.group(1).charAt(0))
                : Optional.of(' ').filter(blank -> !sif && words(text, blank).size() == 2);
    }

    private boolean isWeighted(String text, char between) {
        List<String> words = words(text, between);
        return words.size() >= 3 && EdgeList.weight(words.get(sif ? 1 : 2)).isPresent();
    }

    private static List<String> words(String text, char between) {
        char separator = between == ' ' && text.indexOf('\t') >= 0 ? '\t' : between;
        List<String> words = separator == ' '
                ? SourceLines.words(text)
                : new ArrayList<>(List.of(text.split(String.valueOf(separator))));
        words.replaceAll(EdgeLines::bare);
        if (separator == '\t') {
            words.removeIf(String::isEmpty);
        }
        while (!words.isEmpty() && words.get(words.size() - 1).isEmpty()) {
            words.remove(words.size() - 1);
        }
        return words;
    }

    private static String bare(String word) {
        String bare = word.replace('\u00A0', ' ').strip();
        return bare.length() > 1 && bare.startsWith("\"") && bare.endsWith("\"")
                ? bare.substring(1, bare.length() - 1)
                : bare;
    }

    private void add(Line line) {
        String text = !sif && line.text().endsWith("}")
                ? ATTRIBUTES.matcher(line.text()).replaceFirst("$1")
                : line.text();
        List<String> words = words(text, mark);
        if (words.contains("") || (sif ? words.size() == 2 : words.size() > 3)) {
            throw source.error(
                    line.number(),
                    "expected " + (sif ? "a source, a sign and its targets" : "a source, a target and a weight"));
        } else if (words.size() == 1) {
            if (isWeighted(text, ',') || isWeighted(text, ';') || (mark != ' ' && isWeighted(text, ' '))) {
                throw source.error(
                        line.number(),
                        "this line is divided otherwise than the first edge; use one separator throughout");
            }
            edges.node(words.get(0));
        } else if (sif) {
            for (int target = 2; target < words.size(); target++) {
                // SIF ignores an entry that is repeated.
                if (interactions.add(List.of(words.get(0), words.get(1), words.get(target)))) {
                    add(words.get(0), words.get(target), weight(words.get(1), line));
                }
            }
        } else if (!words.isEmpty()) {
            add(words.get(0), words.get(1), words.size() == 2 ? 1 : weight(words.get(2), line));
        }
    }

    private void add(String left, String right, double weight) {
        edges.add(targetFirst ? right : left, targetFirst ? left : right, weight);
    }

    private double weight(String word, Line line) {
        return EdgeList.weight(word).orElseThrow(() -> source.error(line.number(), EdgeList.noWeight(word)));
    }
}
