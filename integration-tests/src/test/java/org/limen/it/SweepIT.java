package org.limen.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.limen.it.SparkCluster.until;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.limen.api.service.UnitType;
import org.limen.it.fixture.Coin;
import org.limen.testkit.needs.Need;
import org.limen.testkit.needs.Needs;

/** Where and when jobs run changes no row. The network has a third party's random unit, and some jobs fail. */
class SweepIT {
    private static final int JOBS = 13 * 2 * 3;

    @TempDir
    static Path folder;

    private static Distribution limen;
    private static Path hold;
    private static List<String> expected;
    private final List<Process> started = new ArrayList<>();

    @BeforeAll
    static void sweepOnOneThread() throws Exception {
        limen = new Distribution(folder);
        hold = folder.resolve("hold");
        packCoin();
        limen.write("net.json", """
                {"limen": 1, "inputs": ["a", "b"], "outputs": ["=y"], "params": {"k": 0},
                 "units": [{"name": "c", "type": "coin", "from": ["a"], "params": {"level": "k", "hold": "%s"}},
                           {"name": "=y", "type": "threshold", "from": ["c", "b"], "params": {"threshold": 2}}]}
                """.formatted(hold));
        limen.write("b.csv", "b\n1\n");
        assertThat(limen.limen(sweep("one.csv", "--threads", "1")).status()).isEqualTo(1);
        expected = rows("one.csv");
    }

    private static String[] sweep(String table, String... more) {
        List<String> words = new ArrayList<>(List.of("sweep", "--plugin", "coin.jar", "-o", table));
        words.addAll(List.of("--vary", "k=0:11:1,0.5", "--vary", "a=0,1", "--seeds", "3"));
        words.addAll(List.of(more));
        words.addAll(List.of(
                "--", "run", "net.json", "--input", folder.resolve("b.csv").toString()));
        words.addAll(List.of("--scheduler", "async", "--until", "500", "--summary"));
        return words.toArray(String[]::new);
    }

    /** The lines of a table without their timings. */
    private static List<String> rows(String table) throws IOException {
        return Files.readAllLines(folder.resolve(table)).stream()
                .map(line -> line.replaceFirst(",(ok|error),[^,]*", ",$1"))
                .toList();
    }

    @AfterEach
    void stopWhatIsLeft() throws IOException {
        started.forEach(SparkCluster::kill);
        release();
    }

    @Test
    void oneThreadAllThreadsAndThreeMergedShardsGiveTheSameRows() throws Exception {
        assertThat(expected)
                .hasSize(JOBS + 1)
                .filteredOn(row -> row.contains(",error,"))
                .hasSize(6);
        assertThat(expected.get(0)).contains(",'=y,");
        assertThat(expected.stream()
                        .skip(1)
                        .map(row -> row.split(",", -1)[6])
                        .distinct()
                        .count())
                .isGreaterThan(30);
        limen.limen(sweep("all.csv", "--threads", "4"));
        assertThat(rows("all.csv")).isEqualTo(expected);
        for (int shard = 1; shard <= 3; shard++) {
            limen.limen(sweep("part" + shard + ".csv", "--shard", shard + "/3"));
        }
        limen.sh("$LIMEN sweep --merge part* -o merged.csv");
        assertThat(rows("merged.csv")).isEqualTo(expected);
    }

    @Test
    void aSweepThatIsKilledAndResumedLosesAndRepeatsNoRow() throws Exception {
        Files.createDirectory(hold);
        Process sweep = start(sweep("killed.csv", "--threads", "2"), builder -> {});
        heldProcess(sweep);
        until("rows in the table", () -> rows("killed.csv").size() > Coin.HELD * 6);
        assertThat(limen.limen(sweep("killed.csv", "--resume")).err()).contains("a sweep is writing it now");
        SparkCluster.kill(sweep);
        release();
        List<String> before = Files.readAllLines(folder.resolve("killed.csv"));
        assertThat(limen.limen(sweep("killed.csv", "--resume")).out()).contains("(" + Coin.HELD * 6 + " from before)");
        assertThat(rows("killed.csv")).isEqualTo(expected);
        assertThat(Files.readAllLines(folder.resolve("killed.csv")))
                .as("with their timings")
                .containsAll(before);
    }

    @Test
    @Needs(Need.SPARK)
    void sparkGivesTheSameRowsThoughAWorkerIsKilledInMidSweep() throws Exception {
        try (SparkCluster cluster = new SparkCluster(folder.resolve("cluster"))) {
            List<String> spark =
                    List.of("--spark", cluster.start(), "--spark-conf", String.join(",", SparkCluster.PROPERTIES));
            Files.createDirectory(hold);
            Process sweep = start(sweep("spark.csv", spark.toArray(String[]::new)), cluster::confine);
            long held = heldProcess(sweep);
            until("rows in the table", () -> rows("spark.csv").size() > 1);
            // Executors must have their own copies.
            Path away = Files.createDirectory(folder.resolve("away"));
            List<String> shipped = List.of("net.json", "b.csv", "coin.jar");
            move(shipped, folder, away);
            try {
                cluster.killWorkerOf(held);
                release();
                until("the sweep's end", () -> !sweep.isAlive());
            } finally {
                move(shipped, away, folder);
            }
            assertThat(rows("spark.csv"))
                    .as("%s", Files.readString(folder.resolve("said.txt")))
                    .isEqualTo(expected);
            assertThat(Files.readAllLines(folder.resolve("spark.csv.journal"))).hasSize(JOBS);
            assertThat(Files.readAllLines(folder.resolve("spark.csv.spark.log")))
                    .as("a second attempt at a task")
                    .anyMatch(line -> line.contains("Starting task 0.1 "));
        }
    }

    @Test
    void aWorkerAwayFromHomeSendsBackTheFilesThatItsJobsWrite() throws Exception {
        limen.limen("sweep", "--vary", "bits=2,3", "-o", "nets.csv", "--", "synth", "parity", "-o", "out/{bits}.lim")
                .succeeded();
        String answer = limen.sh(
                        "mkdir -p far/shipped-inputs && cp nets.csv.json far && cd far && echo 2 | $LIMEN sweep --worker nets.csv.json")
                .succeeded()
                .json()
                .getAsJsonObject("files")
                .get("out/3.lim")
                .getAsString();
        assertThat(folder.resolve("out/3.lim"))
                .hasBinaryContent(Base64.getDecoder().decode(answer));
        assertThat(folder.resolve("far/out")).doesNotExist();
    }

    @Test
    void aJobThatIsDeafToItsTimeLimitIsGivenUpAndTheRestGoOn() throws Exception {
        Files.createDirectory(hold);
        limen.sh("$LIMEN sweep --plugin coin.jar --vary k=7,8 --threads 1 --time-limit 1 -o deaf.csv"
                + " -- run net.json --set a=1,b=1 --until 1 --final");
        assertThat(rows("deaf.csv")).hasSize(3).element(1).asString().startsWith("1,7,timeout,");
    }

    @Test
    void memoryDoesNotGrowWithTheJobs() throws Exception {
        assertThat(limen.sh(
                                "JAVA_OPTS=-Xmx24m $LIMEN sweep --seeds 100000 -o many.csv -- run --expr 'y = !a' --random 1")
                        .succeeded()
                        .out())
                .contains("100000 ok");
    }

    @Test
    void theHeapStaysSmallInTheShellWithNoLimitGiven() throws Exception {
        Files.writeString(
                folder.resolve("many.gosh"), "sweep --seeds 150000 -o shell.csv -- run --expr 'y = !a' --random 1\n");
        limen.sh("JAVA_OPTS='-XX:InitialHeapSize=64m -Xlog:gc:file=gc.log' $LIMEN shell many.gosh")
                .succeeded();
        List<Integer> megabytes = Pattern.compile("\\((\\d+)M\\)")
                .matcher(Files.readString(folder.resolve("gc.log")))
                .results()
                .map(heap -> Integer.valueOf(heap.group(1)))
                .toList();
        assertThat(megabytes).last().matches(heap -> heap < 150, "under 150 MB");
    }

    private Process start(String[] words, Consumer<ProcessBuilder> settings) throws IOException {
        ProcessBuilder builder = limen.process(
                        Stream.concat(Stream.of(Distribution.LAUNCHER.toString()), Stream.of(words))
                                .toList())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("said.txt").toFile());
        settings.accept(builder);
        started.add(builder.start());
        return started.get(started.size() - 1);
    }

    private static long heldProcess(Process sweep) throws Exception {
        until("a job that is held", () -> hold.toFile().list().length > 0 || !sweep.isAlive());
        assertThat(sweep.isAlive())
                .as("%s", Files.readString(folder.resolve("said.txt")))
                .isTrue();
        return Long.parseLong(hold.toFile().list()[0]);
    }

    private static void release() throws IOException {
        if (Files.exists(hold)) {
            Files.move(hold, Files.createTempDirectory(folder, "released").resolve("hold"));
        }
    }

    private static void move(List<String> names, Path from, Path to) throws IOException {
        for (String name : names) {
            Files.move(from.resolve(name), to.resolve(name));
        }
    }

    private static void packCoin() throws IOException {
        PluginJar.pack(
                folder.resolve("coin.jar"),
                Coin.class,
                UnitType.class,
                "org.limen.api.option,\n org.limen.api.form",
                Map.of());
    }
}
