package org.limen.engine;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.limen.api.LimenException;
import org.limen.api.Spelling;
import org.limen.api.service.Context;
import org.limen.api.service.Source;

/** A file that a user named. It is read through gzip if its name says so, and replaced whole or not at all. */
record UserFile(String name, Context context) {
    private static final int BUFFER = 1 << 16;

    <T> T read(Context.Reading<T> reading) {
        try {
            Path path = existing();
            if (isPacked() && Files.isRegularFile(path)) {
                rehearse(path);
            }
            try (InputStream stored = new FileInputStream(path.toFile());
                    InputStream bytes =
                            new BufferedInputStream(isPacked() ? new Unpacking(stored, BUFFER) : stored, BUFFER)) {
                return reading.readFrom(new Source(name, bytes));
            }
        } catch (IOException e) {
            throw failure("read", e);
        } catch (UncheckedIOException e) {
            throw failure("read", e.getCause());
        }
    }

    /** Unpacks to nowhere, so that a file which is damaged or grows too much is refused before any of it is used. */
    private void rehearse(Path path) throws IOException {
        try (InputStream stored = new FileInputStream(path.toFile());
                InputStream bytes = new Unpacking(stored, BUFFER)) {
            byte[] buffer = new byte[BUFFER];
            while (bytes.read(buffer) >= 0) {
                context.progress().check();
            }
        }
    }

    private Path existing() throws IOException {
        Path path = path();
        if (!Files.exists(path)) {
            Path missing = path.toAbsolutePath();
            while (missing.getParent() != null && !Files.exists(missing.getParent())) {
                missing = missing.getParent();
            }
            Path folder = missing.getParent();
            String[] siblings = folder == null ? null : folder.toFile().list();
            throw LimenException.badInput((missing.equals(path.toAbsolutePath())
                                    ? "no such file"
                                    : "no such file, as there is no folder '" + missing.getFileName() + "'")
                            + Spelling.nearest(
                                            String.valueOf(missing.getFileName()),
                                            siblings == null ? List.of() : new TreeSet<>(List.of(siblings)))
                                    .map(near -> "; did you mean '" + near + "'?")
                                    .orElse(""))
                    .at(name, 0);
        }
        return path;
    }

    void replace(Context.Content content) {
        try {
            Path target = Files.isRegularFile(path()) ? path().toRealPath() : path();
            if (Files.exists(target) && !Files.isRegularFile(target)) {
                // A pipe or a device cannot be swapped for another file.
                write(Files.newOutputStream(target), content);
            } else {
                swapIn(target, content);
            }
        } catch (IOException e) {
            throw failure("write", e);
        } catch (UncheckedIOException e) {
            throw failure("write", e.getCause());
        }
    }

    private void swapIn(Path target, Context.Content content) throws IOException {
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(name);
        }
        Path draft = target.resolveSibling(
                ".limen-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
        try {
            // For a writer that has not heard of Ctrl-C by the time that the process ends.
            deleteOnExit(draft);
            OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
            PosixFileAttributeView permissions = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
            if (permissions != null && Files.exists(target)) {
                permissions.setPermissions(Files.getPosixFilePermissions(target));
            }
            write(out, content);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void deleteOnExit(Path draft) {
        try {
            draft.toFile().deleteOnExit();
        } catch (IllegalStateException exiting) {
            throw LimenException.cancelled();
        }
    }

    private void write(OutputStream file, Context.Content content) throws IOException {
        try (file;
                OutputStream out =
                        new BufferedOutputStream(isPacked() ? new GZIPOutputStream(file, BUFFER) : file, BUFFER)) {
            content.writeTo(out);
        }
    }

    private boolean isPacked() {
        return name.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    private Path path() throws IOException {
        try {
            Path path = context.resolve(name);
            if (Files.isDirectory(path)) {
                throw new IOException("it is a folder");
            }
            return path;
        } catch (InvalidPathException e) {
            throw new IOException(e.getReason(), e);
        }
    }

    private LimenException failure(String action, @Nullable IOException e) {
        String cause = e instanceof NoSuchFileException
                ? "its folder does not exist"
                : e instanceof AccessDeniedException
                        ? "permission denied"
                        : e instanceof EOFException
                                ? "it ends too early"
                                : e instanceof FileSystemException fault
                                        ? fault.getReason()
                                        : e == null ? null : e.getMessage();
        return LimenException.badInput("cannot " + action + " it" + (cause == null ? "" : ": " + cause))
                .at(name, 0);
    }
}
