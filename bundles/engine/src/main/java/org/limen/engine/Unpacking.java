package org.limen.engine;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.zip.GZIPInputStream;

/** A gzip stream that is read whole or refused, and stops a small file from unpacking into one that fills the memory. */
final class Unpacking extends GZIPInputStream {
    private static final long ALWAYS_ALLOWED = 20L << 20;
    private static final int LARGEST_RATIO = 200;
    private static final int TRAILER = 8;

    private boolean ended;
    private long packed;
    private long unpacked;

    Unpacking(InputStream stored, int buffer) throws IOException {
        super(
                new BufferedInputStream(stored) {
                    // JDK 17 looks for a further member only if bytes are waiting, which in a pipe they may not be yet.
                    @Override
                    public int available() {
                        return 1;
                    }
                },
                buffer);
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        packed += len;
        in.mark(buf.length);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = super.read(target, offset, length);
        unpacked += Math.max(count, 0);
        if (unpacked > ALWAYS_ALLOWED && unpacked > LARGEST_RATIO * packed) {
            throw new IOException(
                    "it unpacks to over " + LARGEST_RATIO + " times its size; if that is right, unpack it first");
        }
        if (count < 0 && !ended) {
            ended = true;
            checkRest();
        }
        return count;
    }

    /** The JDK takes a later member whose header is cut or damaged for the end of the file. Zeros are padding. */
    private void checkRest() throws IOException {
        in.reset();
        int unread = inf.getRemaining();
        InputStream rest = new SequenceInputStream(new ByteArrayInputStream(buf, len - unread, unread), in);
        rest.skipNBytes(TRAILER);
        for (int next = rest.read(); next >= 0; next = rest.read()) {
            if (next != 0) {
                throw new IOException("what follows its last whole gzip member is cut short or damaged");
            }
        }
    }
}
