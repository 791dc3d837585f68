package org.limen.logic.verify;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.limen.api.LimenException;
import org.limen.api.Wording;

/** For each input and each output of one side, the index of its partner on the other. */
record Pairing(int[] inputs, int[] outputs) {
    static Pairing of(Behaviour first, Behaviour second, boolean byPosition) {
        if (first.outputNames().isEmpty() && second.outputNames().isEmpty()) {
            throw LimenException.badInput("there is nothing to compare: neither side has an output or a unit");
        }
        return new Pairing(
                partners("input", first, second, Behaviour::inputNames, byPosition),
                partners("output", first, second, Behaviour::outputNames, byPosition));
    }

    private static int[] partners(
            String kind,
            Behaviour first,
            Behaviour second,
            Function<Behaviour, List<String>> ports,
            boolean byPosition) {
        List<String> ours = ports.apply(first);
        List<String> theirs = ports.apply(second);
        if (byPosition) {
            if (ours.size() != theirs.size()) {
                throw LimenException.badInput(kind + "s cannot be paired: " + first.label() + " has " + ours.size()
                        + " and " + second.label() + " has " + theirs.size());
            }
            return IntStream.range(0, ours.size()).toArray();
        }
        requireSame(
                kind + "s",
                first,
                second,
                ports,
                ours.size() == theirs.size() ? "; --by-position pairs them in order" : "");
        Map<String, Integer> position = new HashMap<>();
        IntStream.range(0, theirs.size()).forEach(k -> position.put(theirs.get(k), k));
        return ours.stream().mapToInt(name -> position.getOrDefault(name, -1)).toArray();
    }

    /** Refuses two sides unless they have the same set of names. */
    static void requireSame(
            String what, Behaviour first, Behaviour second, Function<Behaviour, List<String>> names, String advice) {
        String unpaired = Stream.of(only(first, second, names), only(second, first, names))
                .filter(clause -> !clause.isEmpty())
                .collect(Collectors.joining(", and "));
        if (!unpaired.isEmpty()) {
            throw LimenException.badInput(what + " cannot be paired by name: " + unpaired + advice);
        }
    }

    private static String only(Behaviour side, Behaviour other, Function<Behaviour, List<String>> names) {
        Set<String> own = new LinkedHashSet<>(names.apply(side));
        own.removeAll(new HashSet<>(names.apply(other)));
        if (own.isEmpty()) {
            return "";
        }
        return "only " + side.label() + " has "
                + Wording.some(own.stream().map(name -> "'" + name + "'").toList());
    }
}
