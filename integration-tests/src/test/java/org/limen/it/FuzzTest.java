package org.limen.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.limen.api.LimenException;
import org.limen.api.Progress;
import org.limen.api.model.Document;
import org.limen.api.model.NumericTable;
import org.limen.api.run.RunSpec;
import org.limen.api.run.Simulation;
import org.limen.api.run.TraceSink;
import org.limen.api.service.Context;
import org.limen.it.Samples.Sample;
import org.limen.testkit.Mutations;
import org.limen.testkit.Sandbox;

/**
 * Feeds every reader damaged files. Each is read, or refused with the file's name. The properties {@code fuzz.mutants}
 * (for each reader) and {@code fuzz.seed} make a longer or another run.
 */
class FuzzTest {
    private static final int MUTANTS = Integer.getInteger("fuzz.mutants", 1000);
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final Duration HANG = Duration.ofSeconds(120 + MUTANTS / 100);
    private static final TraceSink NOWHERE = (time, values) -> {};

    private static final String DELAYED = """
            {"limen": 1, "inputs": [], "outputs": ["late"], "units": [
              {"name": "v", "type": "equations",
               "params": {"output": "v", "rates": {"v": 1}, "events": [{"when": "v >= 1.5", "reset": {"v": 0}}]}},
              {"name": "late", "type": "stellate", "from": ["v", "late"], "delays": [0.75, 0], "taus": [0, 0.5]}]}
            """;

    private interface Reading {
        void read(Sample mutant) throws IOException;
    }

    /** A changed number may ask for a long run, which is no fault as long as it can be stopped. */
    private static final class Patience implements Progress {
        private final long end = System.nanoTime() + Duration.ofMillis(200).toNanos();

        @Override
        public void report(String task, long done, long total) {}

        @Override
        public boolean cancelled() {
            return false;
        }

        @Override
        public boolean expired() {
            return System.nanoTime() > end;
        }
    }

    private final Context context = Sandbox.context();

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> everyInstalledFormatReadsOrRefusesADamagedFile() throws IOException {
        return Samples.byFormat(context).entrySet().stream()
                .map(samples -> DynamicTest.dynamicTest(
                        samples.getKey().id(), () -> fuzz(samples.getValue(), MUTANTS, this::readAndBind)));
    }

    private void readAndBind(Sample mutant) throws IOException {
        Document document;
        try {
            document = Samples.read(mutant.name(), mutant.bytes(), context);
        } catch (LimenException refused) {
            assertThat(refused).hasMessageStartingWith(mutant.name());
            return;
        }
        if (!(document instanceof NumericTable)) {
            context.bind(context.network(document));
        }
    }

    @Test
    void theTablesOfARunAreReadOrRefused() {
        Document network = context.parse("input a b; output y q; y = a ^ b; stored q = y | q; stored r = !q");
        List<Sample> tables = Stream.of(
                        "t,a,b,y,q\n0,0,1,1,0\n2,1,TRUE,-,1\n",
                        "Cases\n;a;\"b\";y;remark\n0;0,0;1;1;fine\n1;1;1;x;\n",
                        "q,r\n1,0\n",
                        "name\tvalue\nq\t1\nr\trandom:0.5\n")
                .map(text -> new Sample("table.csv", text.getBytes(StandardCharsets.UTF_8)))
                .toList();
        fuzz(
                tables,
                MUTANTS / 2,
                mutant -> context.runs().run(network, RunSpec.of(Map.of("input", saved(mutant), "until", 4)), NOWHERE));
        fuzz(tables, MUTANTS / 2, mutant -> context.runs().test(network, saved(mutant), Map.of("independent", true)));
        fuzz(
                tables,
                MUTANTS / 2,
                mutant -> context.runs().run(network, RunSpec.of(Map.of("init", saved(mutant), "all", true)), NOWHERE));
    }

    @Test
    void aDamagedCheckpointIsResumedOrRefused() throws IOException {
        List<Sample> checkpoints = new ArrayList<>();
        for (String name : List.of("clocked.checkpoint", "ode.checkpoint")) {
            checkpoints.add(new Sample(
                    name, Files.readAllBytes(Samples.KEPT.resolve("version-1").resolve(name))));
        }
        String unsealed =
                new String(checkpoints.get(0).bytes(), StandardCharsets.UTF_8).replaceFirst(",\"checksum\":\\d+", "");
        checkpoints.add(new Sample("edited.checkpoint", unsealed.getBytes(StandardCharsets.UTF_8)));
        fuzz(checkpoints, MUTANTS, this::resume);
    }

    /** Without the checksum, the damage reaches what only a scheduler can read. */
    @ParameterizedTest
    @CsvSource({"ode,form,rate", "ode,form,potential", "ode,method,rk4", "async,order,poisson", "async,temperature,0.1"
    })
    void aCheckpointWithADamagedStateIsResumedOrRefused(String scheduler, String option, String value)
            throws IOException {
        String ring = IntStream.range(0, 80)
                .mapToObj(at -> "stored u" + at + " = u" + (at + 1) % 80 + " + u" + at + " >= 2")
                .collect(Collectors.joining(";"));
        Document network = scheduler.equals("ode")
                ? Samples.read("delayed.json", DELAYED.getBytes(StandardCharsets.UTF_8), context)
                : context.parse(ring);
        Path whole = folder.resolve("whole.checkpoint");
        try (Simulation run = context.runs()
                .open(
                        network,
                        RunSpec.of(Map.of(
                                "scheduler", scheduler, option, value, "every", scheduler.equals("ode") ? 1 : 20)))) {
            run.step(2, NOWHERE, Progress.NONE);
            run.checkpoint(whole.toString());
        }
        String text = Files.readString(whole).replaceFirst(",\"checksum\":\\d+", "");
        int start = text.indexOf("\"inFlight\"");
        int end = text.indexOf("\"heldInputs\"");
        Sample state =
                new Sample("edited.checkpoint", text.substring(start, end).getBytes(StandardCharsets.UTF_8));
        fuzz(
                List.of(state),
                MUTANTS / 2,
                mutant -> resume(new Sample(
                        mutant.name(),
                        (text.substring(0, start)
                                        + new String(mutant.bytes(), StandardCharsets.UTF_8)
                                        + text.substring(end))
                                .getBytes(StandardCharsets.UTF_8))));
    }

    private void resume(Sample checkpoint) throws IOException {
        try (Simulation run = context.runs().resume(saved(checkpoint))) {
            run.step(1, NOWHERE, new Patience());
        } catch (LimenException refused) {
            assertThat(refused).hasMessageNotContaining("Exception");
        }
    }

    private String saved(Sample mutant) throws IOException {
        return Files.write(folder.resolve(mutant.name()), mutant.bytes()).toString();
    }

    private static void fuzz(List<Sample> samples, int count, Reading reading) {
        assertThat(samples).as("samples; add one to the folder 'samples'").isNotEmpty();
        Mutations mutations = new Mutations(SEED);
        AtomicReference<Sample> present = new AtomicReference<>(samples.get(0));
        Map<String, String> faults = new TreeMap<>();
        Assertions.assertTimeoutPreemptively(
                HANG,
                () -> {
                    for (int round = 0; round < count; round++) {
                        Sample sample = samples.get(round % samples.size());
                        Sample mutant = new Sample(sample.name(), mutations.of(sample.bytes()));
                        present.set(mutant);
                        try {
                            reading.read(mutant);
                        } catch (LimenException refused) {
                            assertThat(refused.getMessage()).isNotBlank();
                        } catch (IOException | RuntimeException | Error fault) {
                            String place = Stream.of(fault.getStackTrace())
                                    .filter(frame -> frame.getClassName().startsWith("org.limen"))
                                    .limit(2)
                                    .toList()
                                    .toString();
                            faults.putIfAbsent(place, fault + " on " + shown(mutant));
                        }
                    }
                },
                () -> "a hang on " + shown(Objects.requireNonNull(present.get())));
        assertThat(faults).isEmpty();
    }

    private static String shown(Sample mutant) {
        return mutant.name() + ":\n" + new String(mutant.bytes(), StandardCharsets.ISO_8859_1);
    }
}
