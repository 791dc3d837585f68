package org.limen.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.limen.it.Distribution.Outcome;

/**
 * Runs every command that the README and the manual show. Each page gets a scratch folder that looks like the root of a
 * checkout, and its commands run there in order. {@code -Dpage=NAME.md} picks a page, or several with commas.
 */
class ManualIT {
    @TempDir
    static Path scratch;

    @TestFactory
    List<DynamicNode> everyCommandShownPrintsWhatIsShown() throws IOException, InterruptedException {
        List<DynamicNode> pages = new ArrayList<>();
        for (Path page : pages()) {
            String name = page.getFileName().toString();
            if (List.of(System.getProperty("page", name).split(",", -1)).contains(name)) {
                Distribution checkout = new Distribution(Files.createTempDirectory(scratch, name));
                checkout.write("limen", "#!/bin/sh\nexec \"$LIMEN\" \"$@\"\n");
                checkout.sh("chmod +x limen && cp -R \"${LIMEN%/bin/*}/examples\" .")
                        .succeeded();
                if (Files.readString(page).contains("distribution/target/limen/")) {
                    checkout.sh("mkdir -p distribution/target && cp -R \"${LIMEN%/bin/*}\" distribution/target")
                            .succeeded();
                }
                if (Files.readString(page).contains("\n$ mvn ")) {
                    checkout.isolateMaven();
                }
                pages.add(dynamicContainer(
                        name,
                        ConsoleExample.in(Files.readAllLines(page)).stream()
                                .map(example -> dynamicTest(example.command(), () -> check(checkout, name, example)))));
            }
        }
        return pages;
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Distribution.ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(Distribution.ROOT.resolve("README.md")), docs.sorted())
                    .filter(file -> Files.isRegularFile(file) && file.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static void check(Distribution checkout, String page, ConsoleExample example)
            throws IOException, InterruptedException {
        Outcome outcome = checkout.sh("exec 2>&1\n" + example.command());
        String shown = String.join("\n", example.expected());
        String place = page + ":" + example.line() + ": " + example.command();
        assertThat(example.matches(outcome.out()))
                .withFailMessage("%s%n--- shown%n%s%n--- printed%n%s", place, shown, outcome.out())
                .isTrue();
        // Otherwise "..." would pass an error off as output.
        if (outcome.status() != 0 && outcome.status() != 1 && outcome.status() != 3) {
            assertThat(shown)
                    .withFailMessage("%s%nfails, and the page shows no error:%n%s", place, outcome.out())
                    .contains("limen:");
        }
    }
}
