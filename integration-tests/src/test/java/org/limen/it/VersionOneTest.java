package org.limen.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.limen.api.Progress;
import org.limen.api.model.Network;
import org.limen.api.model.PartialFunction;
import org.limen.api.model.Timing;
import org.limen.api.model.Unit;
import org.limen.api.run.Simulation;
import org.limen.api.run.Trace;
import org.limen.api.service.Context;
import org.limen.testkit.Sandbox;

/** The files in {@code version-1} are never written again: every release must open them as they are. */
class VersionOneTest {
    private static final Path FOLDER = Samples.KEPT.resolve("version-1");

    private final Context sandbox = Sandbox.context();
    private final Context context = sandbox.with(sandbox.settings().in(FOLDER));

    @Test
    void bothSpellingsGiveTheSameNetworks() {
        assertThat(context.read("network.json")).isEqualTo(context.read("network.lim"));
        assertThat(context.read("flow.json")).isEqualTo(context.read("flow.lim"));
    }

    @Test
    void everyKeyKeepsItsMeaning() {
        PartialFunction function = (PartialFunction) context.read("network.json");
        Network network = function.network();
        assertThat(network.name()).isEqualTo("version one");
        assertThat(network.description()).endsWith("α → β");
        assertThat(network.scheduler()).contains("clocked");
        assertThat(network.params()).containsEntry("h", new BigDecimal("0.75"));
        assertThat(network.inputs()).containsExactly("a", "b", "1GAT(0)");
        assertThat(network.outputNames()).containsExactly("sum", "carry", "copy", "count", "level");
        assertThat(network.units()).hasSize(11);
        assertThat(unit(network, "exact").weights()).hasToString("[0.1, 0.7, -123456789012345678901234567890]");
        assertThat(unit(network, "exact").params()).containsEntry("tie", "rest");
        Unit tuned = unit(network, "tuned");
        assertThat(tuned.weights()).hasToString("[w, 2*w]");
        assertThat(network.signalNames(tuned.veto())).containsExactly("carry");
        assertThat(List.of(tuned.period(), tuned.phase())).containsExactly(3, 1);
        assertThat(unit(network, "sum").timing()).isEqualTo(Timing.INSTANT);
        assertThat(unit(network, "cell").timing()).isEqualTo(Timing.STORED);
        assertThat(unit(network, "cell").init()).isEqualTo(1);
        assertThat(unit(network, "spin").delays()).containsExactly(2, 0);
        assertThat(function.free().outputNames()).containsExactly("carry");
        Unit slow = unit(context.network(context.read("flow.json")), "slow");
        assertThat(slow.taus()).containsExactly(0.5);
        assertThat(slow.tau()).isEqualTo(2);
        assertThat(context.runs().test(function, Map.of()).lines()).containsExactly("passed: 2 cases");
    }

    @Test
    void aDiscreteCheckpointGoesOnAsItDid() {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        try (Simulation run = context.runs().resume("clocked.checkpoint")) {
            run.step(7, context.runs().writer("csv", rows), Progress.NONE);
        }
        assertThat(FOLDER.resolve("clocked.csv")).hasContent(rows.toString(StandardCharsets.UTF_8));
    }

    @Test
    void aContinuousCheckpointGoesOnAlongTheExactSolution() {
        try (Simulation run = context.runs().resume("ode.checkpoint")) {
            assertThat(run.status().time()).isEqualTo(1);
            Trace trace = new Trace();
            run.step(4, trace, Progress.NONE);
            assertThat(trace.swaps()).containsExactly(new Trace.Event(4, "ode"));
            assertThat(Arrays.copyOf(trace.last(), 2)).containsExactly(new double[] {1, Math.exp(-5)}, within(1e-4));
        }
    }

    @Test
    void aChangedValueIsNoticedUnlessTheChecksumIsRemoved(@TempDir Path folder) throws IOException {
        String edited = Files.readString(FOLDER.resolve("clocked.checkpoint")).replace("0.9375", "0.5");
        String damaged = Files.writeString(folder.resolve("damaged"), edited).toString();
        assertThatThrownBy(() -> context.runs().resume(damaged)).hasMessageContaining("is damaged or was edited");
        Path meant = Files.writeString(folder.resolve("meant"), edited.replaceFirst(",\"checksum\":\\d+", ""));
        try (Simulation run = context.runs().resume(meant.toString())) {
            assertThat(run.state()).containsEntry("level", 0.5);
        }
    }

    private static Unit unit(Network network, String name) {
        return network.unitAt(network.find(name).orElseThrow());
    }
}
