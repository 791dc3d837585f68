package org.limen.launcher;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Felix's working folder. Each process has its own, so that many can run at once and the installation can be
 * read-only.
 */
final class BundleCache {
    private BundleCache() {}

    /** A new temporary folder that goes when the process ends. */
    static Path forThisProcess() throws IOException {
        Path folder;
        try {
            folder = Files.createTempDirectory("limen-");
        } catch (IOException e) {
            throw new IOException(
                    "no folder can be made in " + System.getProperty("java.io.tmpdir")
                            + "; name another with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                    e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder.toFile())));
        return folder;
    }

    private static void delete(File file) {
        // A plugin's data folder is in here, and may hold a link to one of the user's.
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            for (File child : children) {
                delete(child);
            }
        }
        file.delete();
    }
}
