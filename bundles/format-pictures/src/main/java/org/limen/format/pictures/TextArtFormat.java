package org.limen.format.pictures;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.limen.api.Progress;
import org.limen.api.model.Document;
import org.limen.api.service.Context;
import org.limen.api.service.Format;
import org.limen.api.service.Source;
import org.limen.api.service.SourceLines;
import org.osgi.service.component.annotations.Component;

/**
 * A picture drawn in characters, a line for each row. If it has a mark for white, blanks and commas only separate the
 * pixels. Otherwise a space is white, and short lines are filled with white.
 */
@Component
public final class TextArtFormat implements Format {
    private static final int MOST_CHARACTERS = 10_000_000;
    private static final int MOST_LINES = 100_000;
    private static final String DARK = "#Xx*@1\u2588";
    private static final String WHITE = ".0_-";

    @Override
    public String id() {
        return "text-art";
    }

    @Override
    public String summary() {
        return "a picture drawn with # for dark and . or a space for white, as a table with 1 for dark";
    }

    @Override
    public List<String> extensions() {
        return List.of("txt");
    }

    @Override
    public Document read(Source source, Context context) throws IOException {
        List<String> lines = lines(source, context.progress());
        boolean marked = lines.stream().flatMapToInt(String::chars).anyMatch(mark -> WHITE.indexOf(mark) >= 0);
        List<String> rows = new ArrayList<>();
        int height = 0;
        for (int line = 1; line <= lines.size(); line++) {
            String row = marked ? lines.get(line - 1).replaceAll("[\\h,;]", "") : lines.get(line - 1);
            if (row.isEmpty() && (marked || rows.isEmpty())) {
                continue;
            }
            requirePixels(row, source, line);
            if (marked && !rows.isEmpty() && row.length() != rows.get(0).length()) {
                throw source.error(
                        line,
                        "this row has " + row.length() + " pixels, and the first has "
                                + rows.get(0).length());
            }
            rows.add(row);
            height = row.isEmpty() ? height : rows.size();
        }
        return Bitmap.sized(rows.stream().mapToInt(String::length).max().orElse(0), height, source)
                .table((x, y) ->
                        x < rows.get(y).length() && DARK.indexOf(rows.get(y).charAt(x)) >= 0);
    }

    private static List<String> lines(Source source, Progress progress) throws IOException {
        SourceLines text = new SourceLines(source, progress);
        List<String> lines = new ArrayList<>();
        long characters = 0;
        for (String line = text.next(); line != null; line = text.next()) {
            characters += line.length() + 1;
            if (characters > MOST_CHARACTERS || lines.size() == MOST_LINES) {
                throw text.error("the picture is past the limit of " + MOST_CHARACTERS + " characters or " + MOST_LINES
                        + " lines");
            }
            lines.add(text.decoded(line).stripTrailing());
        }
        return lines;
    }

    private static void requirePixels(String row, Source source, int line) {
        row.codePoints()
                .filter(mark -> (DARK + WHITE + " ").indexOf(mark) < 0)
                .findFirst()
                .ifPresent(mark -> {
                    throw source.error(
                            line,
                            (mark == '\t' ? "a tab" : "'" + Character.toString(mark) + "'")
                                    + " is no pixel; draw dark with # X * @ or 1, and white with . 0 _ - or spaces"
                                    + (Character.isDigit(mark)
                                            ? ". A table of numbers is read from a file named .csv, even with blanks between them"
                                            : ""));
                });
    }
}
