package org.limen.analysis.dynamics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.limen.api.Decimals;
import org.limen.api.LimenException;
import org.limen.api.run.Trials;
import org.limen.kernels.orbit.Chatter;
import org.limen.kernels.orbit.Fate;
import org.limen.kernels.orbit.Orbit;

/** The places at which orbits have ended, each kept once, with how many orbits ended there. */
final class Attractors {
    /** A point of rest or a cycle. {@code values} are those of all signals at one point of it. */
    static final class Attractor {
        final Fate fate;
        final Orbit orbit;
        final double[] values;
        int visits = 1;

        Attractor(Fate fate, Orbit orbit) {
            this.fate = fate;
            this.orbit = orbit;
            values = orbit.values();
        }

        String kind() {
            return fate instanceof Fate.Cycle ? "cycle" : "equilibrium";
        }

        /** A few words for a legend; a point of rest is named by these coordinates. */
        String label(double[] point) {
            return fate instanceof Fate.Cycle cycle
                    ? "the cycle of period " + Trials.figure(cycle.period())
                    : Arrays.stream(point)
                            .mapToObj(value -> Trials.figure(Math.abs(value) < 1e-6 ? 0 : value))
                            .collect(Collectors.joining(", ", "(", ")"));
        }

        Map<String, Object> facts(Field field) {
            Map<String, Object> facts = new LinkedHashMap<>(Map.of("kind", kind()));
            facts.put("state", field.show(values));
            if (fate instanceof Fate.Cycle cycle) {
                facts.put("period", cycle.period());
                facts.put("min", field.show(cycle.extent().low()));
                facts.put("max", field.show(cycle.extent().high()));
            }
            return facts;
        }

        String describe(Field field) {
            if (!(fate instanceof Fate.Cycle cycle)) {
                return "rest at " + field.describe(values);
            }
            return "cycle of period " + Decimals.brief(cycle.period())
                    + field.shown().entrySet().stream()
                            .limit(6)
                            .map(shown -> shown.getKey() + " from "
                                    + Decimals.brief(cycle.extent().low()[shown.getValue()]) + " to "
                                    + Decimals.brief(cycle.extent().high()[shown.getValue()]))
                            .collect(
                                    Collectors.joining(", ", ": ", field.shown().size() > 6 ? ", ..." : ""));
        }
    }

    final List<Attractor> all = new ArrayList<>();
    final List<LimenException> divergences = new ArrayList<>();
    int unsettled;
    private final Field field;
    private final double patience;
    private final Orbit origin;
    private final List<Map.Entry<Chatter, Optional<Attractor>>> chatters = new ArrayList<>();

    Attractors(Field field, double patience) {
        this.field = field;
        this.patience = patience;
        // A network that the scheduler refuses must fail here, where it cannot pass for a divergence.
        origin = field.flow.orbit(field.flow.start()).advance(0);
    }

    void followFromStart() {
        follow(origin.copy());
    }

    /** Where the orbit ends, unless it diverges or does not settle. */
    Optional<Attractor> followFrom(double[] point) {
        return follow(field.flow.orbit(field.values(point)));
    }

    /** Follows on from the cycles of a flow with other inputs or parameters, unless as many are known here. */
    void followFromCyclesOf(Attractors other) {
        if (cycles().size() < other.cycles().size()) {
            other.cycles().forEach(cycle -> follow(cycle.orbit.under(field.flow)));
        }
    }

    /** Chatter is slow to follow, so only the first orbit to chatter over some ground is, and the others share its end. */
    private Optional<Attractor> follow(Orbit orbit) {
        Optional<Chatter> chatter = Chatter.of(orbit, patience);
        for (Map.Entry<Chatter, Optional<Attractor>> known : chatters) {
            if (chatter.filter(known.getKey()::resembles).isPresent()) {
                known.getValue().ifPresentOrElse(end -> end.visits++, () -> unsettled++);
                return known.getValue();
            }
        }
        if (chatter.filter(Chatter::isTremor).isPresent()) {
            unsettled++;
            return Optional.empty();
        }
        Optional<Attractor> end =
                followClosely(orbit, chatter.map(Chatter::patience).orElse(patience));
        if (chatter.isPresent()
                && end.filter(each -> each.fate instanceof Fate.Rest).isEmpty()) {
            chatters.add(Map.entry(chatter.get(), end));
        }
        return end;
    }

    private Optional<Attractor> followClosely(Orbit orbit, double duration) {
        Fate fate;
        try {
            fate = Fate.of(orbit, duration);
        } catch (LimenException e) {
            if (e.kind() != LimenException.Kind.BAD_INPUT) {
                throw e;
            }
            divergences.add(e);
            return Optional.empty();
        }
        if (fate instanceof Fate.Unsettled) {
            unsettled++;
            return Optional.empty();
        }
        double[] values = orbit.values();
        double[] point = field.point(values);
        Optional<Attractor> end = all.stream()
                .filter(known -> fate instanceof Fate.Cycle cycle
                        ? known.fate instanceof Fate.Cycle other && cycle.resembles(other)
                        : known.fate instanceof Fate.Rest && Matrices.close(point, field.point(known.values), 1e-5))
                .findFirst();
        end.ifPresentOrElse(known -> known.visits++, () -> all.add(new Attractor(fate, orbit)));
        return end.or(() -> Optional.of(all.get(all.size() - 1)));
    }

    List<Attractor> cycles() {
        return all.stream().filter(each -> each.fate instanceof Fate.Cycle).toList();
    }
}
