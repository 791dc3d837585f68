package org.limen.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A standalone Spark master with two workers of one core each. Every port is on loopback, and chosen by the system. */
final class SparkCluster implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String LIGHT_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    /** The options of a sweep that runs here. */
    static final List<String> PROPERTIES = List.of(
            "spark.ui.enabled=false",
            "spark.driver.host=" + LOOPBACK,
            "spark.driver.bindAddress=" + LOOPBACK,
            "spark.executor.memory=512m",
            "spark.executor.extraJavaOptions=" + LIGHT_JVM,
            "spark.driver.extraJavaOptions=" + LIGHT_JVM);

    private final Path home = Path.of(System.getenv("SPARK_HOME"));
    private final Path folder;
    private final List<Process> daemons = new ArrayList<>();

    SparkCluster(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
    }

    /** Gives the master's address. */
    String start() throws Exception {
        daemon("master", "org.apache.spark.deploy.master.Master");
        String master = await("master", "Starting Spark master at (spark://\\S+)");
        for (String name : List.of("one", "two")) {
            daemon(
                    name,
                    "org.apache.spark.deploy.worker.Worker",
                    "--cores",
                    "1",
                    "--memory",
                    "1g",
                    "--work-dir",
                    folder.resolve(name).toString(),
                    master);
        }
        await("one", "(Successfully registered)");
        await("two", "(Successfully registered)");
        return master;
    }

    /** Keeps Spark from the machine's own settings and addresses. */
    void confine(ProcessBuilder builder) {
        builder.environment().keySet().removeIf(name -> name.startsWith("SPARK_"));
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", home.toString(),
                        "SPARK_CONF_DIR", folder.toString(),
                        "SPARK_LOCAL_IP", LOOPBACK,
                        "SPARK_LOCAL_HOSTNAME", LOOPBACK,
                        "SPARK_LOCAL_DIRS", folder.toString(),
                        "SPARK_DAEMON_JAVA_OPTS",
                                LIGHT_JVM + " -Dspark.master.rest.enabled=false -Dspark.worker.timeout=600",
                        "JAVA_HOME", System.getProperty("java.home")));
    }

    private void daemon(String name, String main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                home.resolve("bin/spark-class").toString(),
                main,
                "--host",
                LOOPBACK,
                "--port",
                "0",
                "--webui-port",
                "0"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile());
        confine(builder);
        daemons.add(builder.start());
    }

    private String await(String name, String pattern) throws Exception {
        Callable<Optional<String>> found = () -> Pattern.compile(pattern)
                .matcher(log(name))
                .results()
                .map(match -> match.group(1))
                .findFirst();
        until(
                pattern + " in the log of " + name,
                () -> found.call().isPresent() || !daemons.stream().allMatch(Process::isAlive));
        assertThat(found.call()).as("%s", log(name)).isPresent();
        return found.call().orElseThrow();
    }

    private String log(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".log"), StandardCharsets.ISO_8859_1);
    }

    /** Waits for long, so that a busy machine fails nothing. */
    static void until(String what, Callable<Boolean> condition) throws Exception {
        long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(8);
        while (!condition.call()) {
            assertThat(System.nanoTime() - end).as("waiting for %s", what).isNegative();
            Thread.sleep(50);
        }
    }

    /** Kills the worker that this process runs under, with all that it has started, as when its machine fails. */
    void killWorkerOf(long pid) {
        kill(daemons.stream()
                .filter(daemon -> daemon.descendants().anyMatch(child -> child.pid() == pid))
                .findFirst()
                .orElseThrow());
    }

    static void kill(Process process) {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    @Override
    public void close() {
        daemons.forEach(SparkCluster::kill);
    }
}
