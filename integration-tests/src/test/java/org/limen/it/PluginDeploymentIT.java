package org.limen.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.limen.api.service.Analyzer;
import org.limen.it.Distribution.Outcome;
import org.limen.it.fixture.Greeter;

class PluginDeploymentIT {
    private static final String GREET = "analyze greet --expr 'y = a'";

    @TempDir
    Path folder;

    @Test
    void aPluginIsUsedLikeABuiltInAndOneThatThrowsIsNamed() throws Exception {
        Distribution limen = new Distribution(folder);
        pack(folder.resolve("a, b.jar"), "hello", "");
        assertThat(limen.sh("\"$LIMEN\" --plugin 'a, b.jar' " + GREET)
                        .succeeded()
                        .out())
                .isEqualTo("hello\n");

        pack(folder.resolve("mute.jar"), "", "");
        Outcome thrown = limen.sh("\"$LIMEN\" --plugin mute.jar " + GREET);
        assertThat(thrown.status()).isEqualTo(2);
        assertThat(thrown.err())
                .contains("the analyzer 'greet' of example.greeter")
                .hasLineCount(1);
    }

    @Test
    void aPluginThatDoesNotResolveGetsAMessageNamingThePackage() throws Exception {
        pack(folder.resolve("needy.jar"), "hello", ",com.example.absent;version=2");
        Outcome outcome = new Distribution(folder).limen("list", "--plugin", "needy.jar");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err())
                .contains("needy.jar", "the package com.example.absent 2.0.0")
                .hasLineCount(1);
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aRunningShellFollowsItsPluginFolder() throws Exception {
        Path jar = Files.createDirectory(folder.resolve("drop")).resolve("greeter.jar");
        Process shell = new Distribution(folder)
                .process(List.of(Distribution.LAUNCHER.toString(), "shell", "--plugin-dir", "drop"))
                .redirectErrorStream(true)
                .start();
        try (BufferedReader screen = shell.inputReader(StandardCharsets.UTF_8);
                PrintStream keyboard = new PrintStream(shell.getOutputStream(), true, StandardCharsets.UTF_8)) {
            keyboard.println("echo ready");
            assertThat(screen.readLine()).isEqualTo("ready");

            Files.writeString(jar, "not a jar");
            assertThat(screen.readLine()).contains("greeter.jar does not work", "cannot be read as a jar");

            pack(jar, "hello", "");
            assertThat(screen.readLine()).contains("greeter.jar is loaded");
            keyboard.println(GREET);
            assertThat(screen.readLine()).isEqualTo("hello");

            pack(jar, "good evening", "");
            assertThat(screen.readLine()).contains("greeter.jar is updated");
            keyboard.println(GREET);
            assertThat(screen.readLine()).isEqualTo("good evening");

            Files.delete(jar);
            assertThat(screen.readLine()).contains("greeter.jar is removed");
            keyboard.println(GREET);
            assertThat(screen.readLine()).contains("unknown analyzer 'greet'");
            assertThat(shell.waitFor()).isEqualTo(2);
        } finally {
            shell.destroyForcibly();
        }
    }

    private static void pack(Path jar, String greeting, String moreImports) throws IOException {
        PluginJar.pack(
                jar,
                Greeter.class,
                Analyzer.class,
                "org.limen.api.option,\n org.limen.api.result" + moreImports,
                Map.of("greeting.txt", greeting));
    }
}
