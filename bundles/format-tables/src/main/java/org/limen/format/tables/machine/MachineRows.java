package org.limen.format.tables.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.limen.api.model.StateMachine;
import org.limen.api.model.StateMachine.Transition;
import org.limen.api.service.Context;
import org.limen.api.service.Source;

/** The rows of a machine as a reader meets them. It numbers the states, and refuses rows that contradict each other. */
final class MachineRows {
    private static final Pattern TRAILING_MARKS = Pattern.compile("(?<![\\s.,;])[\\s.,;]++$");
    private static final Set<String> ANY_STATE = Set.of("*", "ANY", "-", "");

    private final Source source;
    private final Map<String, Integer> states = new LinkedHashMap<>();
    private final List<Transition> rows = new ArrayList<>();
    private final Map<Transition, Integer> lines = new HashMap<>();

    MachineRows(Source source) {
        this.source = source;
    }

    static boolean isAnyState(String name) {
        return ANY_STATE.contains(name);
    }

    static boolean isPattern(String text) {
        return text.chars().allMatch(bit -> bit == '0' || bit == '1' || bit == '-');
    }

    static List<String> numbered(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(index -> prefix + index).toList();
    }

    Set<String> stateNames() {
        return states.keySet();
    }

    int count() {
        return rows.size();
    }

    void add(int line, String input, String from, String to, String output) {
        Transition row = new Transition(input, state(from), state(to), output);
        rows.add(row);
        lines.putIfAbsent(row, line);
    }

    int state(String name) {
        return isAnyState(name) ? StateMachine.ANY : states.computeIfAbsent(name, key -> states.size());
    }

    StateMachine build(List<String> inputs, List<String> outputs, int start, Context context) {
        if (states.isEmpty()) {
            throw source.error(0, rows.isEmpty() ? "the table has no rows" : "no row names a state");
        }
        for (List<String> ports : List.of(inputs, outputs)) {
            Set<String> seen = new HashSet<>();
            for (String name : ports) {
                if (!seen.add(name)) {
                    throw source.error(0, "two inputs or two outputs are named '" + name + "'");
                }
            }
        }
        StateMachine machine =
                new StateMachine(source.stem(), inputs, outputs, List.copyOf(states.keySet()), start, rows);
        List<List<Transition>> byState = machine.rowsByState();
        for (int state = 0; state < byState.size(); state++) {
            for (List<Transition> group : mayOverlap(byState.get(state), inputs.size())) {
                for (int later = 1; later < group.size(); later++) {
                    context.progress().check();
                    for (Transition earlier : group.subList(0, later)) {
                        requireAgreement(machine, state, earlier, group.get(later));
                    }
                }
            }
        }
        noteLikelySlips(machine, byState, context);
        return machine;
    }

    /** A misspelt state leaves the rest of a run free, and any network would then pass for the machine. */
    private void noteLikelySlips(StateMachine machine, List<List<Transition>> byState, Context context) {
        Map<String, String> spellings = new HashMap<>();
        List<String> slips = new ArrayList<>();
        for (String name : machine.states()) {
            String other = spellings.putIfAbsent(
                    TRAILING_MARKS.matcher(name.toLowerCase(Locale.ROOT)).replaceFirst(""), name);
            if (other != null) {
                slips.add("'" + other + "' and '" + name + "' are two states");
            } else if (byState.get(state(name)).stream().allMatch(row -> row.from() == StateMachine.ANY)) {
                slips.add("the state '" + name + "' has no row of its own");
            }
        }
        if (!slips.isEmpty()) {
            context.note(source.name() + ": " + slips.get(0)
                    + (slips.size() > 1 ? ", and there are " + (slips.size() - 1) + " more such" : "")
                    + "; what the table does not say is free");
        }
    }

    /** Rows that differ in a column without dashes cannot overlap, so a full table needs no comparisons. */
    private static Collection<List<Transition>> mayOverlap(List<Transition> own, int width) {
        int[] firm = IntStream.range(0, width)
                .filter(column -> own.stream().allMatch(row -> row.input().charAt(column) != '-'))
                .toArray();
        Map<String, List<Transition>> groups = new LinkedHashMap<>();
        for (Transition row : own) {
            StringBuilder key = new StringBuilder();
            Arrays.stream(firm).forEach(column -> key.append(row.input().charAt(column)));
            groups.computeIfAbsent(key.toString(), unused -> new ArrayList<>()).add(row);
        }
        return groups.values();
    }

    private void requireAgreement(StateMachine machine, int state, Transition earlier, Transition later) {
        if (!StateMachine.agree(earlier.input(), later.input())) {
            return;
        }
        boolean parts =
                earlier.to() != later.to() && earlier.to() != StateMachine.ANY && later.to() != StateMachine.ANY;
        if (parts || !StateMachine.agree(earlier.output(), later.output())) {
            String difference = parts
                    ? "goes to '" + machine.states().get(later.to()) + "', and line " + lines.get(earlier) + " to '"
                            + machine.states().get(earlier.to()) + "'"
                    : "gives " + later.output() + ", and line " + lines.get(earlier) + " gives " + earlier.output();
            throw source.error(
                    lines.getOrDefault(later, 0),
                    "in state '" + machine.states().get(state) + "' on input "
                            + StateMachine.meet(earlier.input(), later.input()) + ", this row " + difference
                            + "; rows that overlap must agree (inputs: " + String.join(" ", machine.inputs()) + ")");
        }
    }
}
