package org.limen.api.service;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.limen.api.LimenException;

/**
 * The bytes of a file to read, already unpacked if it was gzipped.
 *
 * @param name the file as the user named it, for messages
 */
public record Source(String name, InputStream bytes) {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final char UNDECODABLE = '\uFFFD';
    private static final int OPENING = 256;
    private static final String NOT_TEXT = "this is not UTF-8 text; save the file as plain text in UTF-8";

    public static Source ofText(String name, String text) {
        return new Source(name, new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
    }

    /**
     * The bytes as UTF-8, without a byte-order mark. A file that opens with zero bytes, as UTF-16 and workbooks do, is
     * refused. Other stray bytes do no harm in a comment, so a reader passes what it keeps to {@link #decoded}.
     */
    public BufferedReader text() throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8), 1 << 16);
        char[] opening = new char[OPENING];
        reader.mark(OPENING);
        int count = Math.max(0, reader.read(opening));
        reader.reset();
        if (new String(opening, 0, count).indexOf(0) >= 0) {
            throw error(0, NOT_TEXT);
        } else if (opening[0] == BYTE_ORDER_MARK) {
            reader.read();
        }
        return reader;
    }

    /** A piece of the text, unless its bytes were not UTF-8: two such names could not be told apart. */
    public String decoded(String piece, int line) {
        if (piece.indexOf(UNDECODABLE) >= 0 || piece.indexOf(0) >= 0) {
            throw error(line, NOT_TEXT);
        }
        return piece;
    }

    /** The file's name without its folders and extensions. */
    public String stem() {
        return name.replaceFirst(".*[/\\\\]", "").replaceFirst("(?i)(\\.[^.]*)?(\\.gz)?$", "");
    }

    public LimenException error(int line, String cause) {
        return LimenException.badInput(cause).at(name, line);
    }
}
