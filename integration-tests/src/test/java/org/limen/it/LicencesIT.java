package org.limen.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.limen.testkit.needs.Need;
import org.limen.testkit.needs.Needs;

/** Holds the list of third-party licences against what the jars really contain. */
@Needs(Need.ARCHIVES)
class LicencesIT {
    private static final Path LICENCES = Distribution.HOME.resolve("licences");
    private static final Pattern ENTRY = Pattern.compile("(?m)^(\\S+):(\\S+):(\\S+)  (.+?)  ");

    private record Library(String group, String artifact, String version, String licence) {
        Path jar() {
            return Path.of(
                    System.getProperty("limen.localRepository"),
                    group.replace('.', '/'),
                    artifact,
                    version,
                    artifact + "-" + version + ".jar");
        }
    }

    private List<Library> libraries;

    @BeforeEach
    void readTheList() throws IOException {
        libraries = ENTRY.matcher(Files.readString(LICENCES.resolve("THIRD-PARTY.txt")))
                .results()
                .map(entry -> new Library(entry.group(1), entry.group(2), entry.group(3), entry.group(4)))
                .toList();
    }

    @Test
    void everyClassAndFontThatIsNotLimensComesFromAListedLibrary() throws IOException {
        Set<String> shipped = new TreeSet<>(codeAndFonts(Distribution.HOME.resolve("lib/felix.jar")));
        for (Path jar : Distribution.bundles()) {
            shipped.addAll(codeAndFonts(jar));
        }
        assertThat(shipped).anyMatch(name -> name.startsWith("dk/brics/"));
        for (Library library : libraries) {
            shipped.removeAll(codeAndFonts(library.jar()));
        }
        assertThat(shipped.stream()
                        .filter(name -> !name.startsWith("org/limen/"))
                        .limit(10))
                .as("name the library of these files in distribution/pom.xml, with the scope 'provided'")
                .isEmpty();
    }

    @Test
    void everyListedLibraryHasTheTextOfItsLicence() throws IOException {
        for (Library library : libraries) {
            if (!Files.exists(LICENCES.resolve(library.licence() + ".txt"))) {
                Path folder = LICENCES.resolve(library.artifact() + "-jar");
                assertThat(folder)
                        .as("the text of %s, in distribution/src/main/home/licences", library)
                        .isDirectoryRecursivelyContaining("glob:**/LICENSE*");
            }
        }
    }

    private static Set<String> codeAndFonts(Path jar) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(jar)))) {
            return codeAndFonts(zip);
        }
    }

    private static Set<String> codeAndFonts(ZipInputStream zip) throws IOException {
        Set<String> names = new HashSet<>();
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            if (entry.getName().endsWith(".jar")) {
                names.addAll(codeAndFonts(new ZipInputStream(zip)));
            } else if (entry.getName().matches(".*\\.(class|ttf|otf|woff2?)")) {
                names.add(entry.getName());
            }
        }
        return names;
    }
}
