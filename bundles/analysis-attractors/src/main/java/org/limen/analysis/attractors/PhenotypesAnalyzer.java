package org.limen.analysis.attractors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.limen.analysis.attractors.space.Attractor;
import org.limen.api.Decimals;
import org.limen.api.Refusal;
import org.limen.api.Wording;
import org.limen.api.option.Option;
import org.limen.api.option.Options;
import org.limen.api.result.Figure;
import org.limen.api.result.Result;
import org.limen.api.result.Table;
import org.limen.api.service.Analyzer;
import org.limen.api.service.Context;
import org.limen.api.service.Subject;
import org.osgi.service.component.annotations.Component;

/** Groups the attractors by what some markers show in them, for each value of the inputs. */
@Component
public final class PhenotypesAnalyzer implements Analyzer {
    @Override
    public String id() {
        return "phenotypes";
    }

    @Override
    public String summary() {
        return "the patterns that marker units end in under each input condition, with their probabilities";
    }

    @Override
    public List<Option> options() {
        return Updating.optionsWith(
                Option.of(Option.Type.LIST, "markers", "the units that make a phenotype; default: the outputs"),
                Search.METHOD,
                Patterns.LIMIT,
                Search.SAMPLES,
                Search.STEPS);
    }

    @Override
    public String example() {
        return "limen analyze phenotypes examples/budding-yeast.lim --markers Cdh1,Sic1 --scheduler async";
    }

    @Override
    public boolean holdsInputs() {
        return true;
    }

    @Override
    public Optional<Refusal> refusal(Subject subject, Options options, Context context) {
        return options.list("markers").isEmpty() && subject.network().outputs().isEmpty()
                ? Refusal.because("it has no outputs; name the markers with --markers")
                : Updating.analogRefusal(subject);
    }

    @Override
    public Result analyze(Subject subject, Options options, Context context) {
        Updating updating = Updating.of(subject, options, context);
        List<String> named =
                options.list("markers").isEmpty() ? subject.network().outputNames() : options.list("markers");
        int[] inputs = updating.freeInputs();
        List<String> inputNames = subject.network().signalNames(inputs);
        List<String> markerNames = named.stream().distinct().toList();
        int[] markers = markerNames.stream().mapToInt(updating::position).toArray();
        Search search = Search.of(updating, true, options, context);
        List<Phenotype> phenotypes = phenotypes(search, inputs, markers);
        List<String> names =
                Stream.concat(inputNames.stream(), markerNames.stream()).toList();
        Result.Builder result = search.result(updating)
                .line(Wording.count(phenotypes.size(), "phenotype") + " under " + updating.id() + " ("
                        + (search.runs() > 0
                                ? "a sample of " + Wording.count(search.runs(), "run")
                                : search.method().word())
                        + ")");
        Patterns.show(
                result,
                names,
                Patterns.lazily(phenotypes.size(), at -> phenotypes.get(at).line()));
        if (inputs.length == 0
                && !phenotypes.isEmpty()
                && phenotypes.get(0).probability().isPresent()) {
            result.fact("high", chances(phenotypes, markerNames, '1'))
                    .fact("oscillating", chances(phenotypes, markerNames, '*'));
        }
        return result.fact(
                        "phenotypes",
                        Patterns.lazily(
                                phenotypes.size(), at -> phenotypes.get(at).facts(inputNames, markerNames)))
                .figure(new Figure.Deferred(
                        "Phenotypes",
                        () -> Patterns.figures(
                                "phenotype",
                                names,
                                phenotypes.stream()
                                        .map(each -> each.inputs() + each.markers())
                                        .toList(),
                                inputs.length == 0 ? "probability" : "probability, given the inputs",
                                phenotypes.stream()
                                        .mapToDouble(each -> each.probability().orElse(Double.NaN))
                                        .toArray(),
                                phenotypes.stream()
                                        .mapToDouble(each -> each.error().orElse(0.0))
                                        .toArray())))
                .table(new Table(
                        "",
                        Patterns.columns(names, "attractors", "probability", "standard_error"),
                        Patterns.lazily(
                                phenotypes.size(), at -> phenotypes.get(at).row())))
                .build();
    }

    private static List<Phenotype> phenotypes(Search search, int[] inputs, int[] markers) {
        List<Phenotype> phenotypes = new ArrayList<>();
        grouped(search.attractors(), inputs).forEach((condition, all) -> {
            // The shares of a list that was cut short would be of the wrong whole.
            double whole = search.stop().isPresent() ? 0 : weight(all);
            grouped(all, markers).forEach((pattern, own) -> {
                Optional<Double> share =
                        whole > 0 ? Optional.of(Attractor.share(weight(own), whole)) : Optional.empty();
                Optional<Double> error = share.filter(known -> search.runs() > 0)
                        .map(known -> Search.standardError(known, whole * search.runs()));
                phenotypes.add(new Phenotype(condition, pattern, own.size(), share, error));
            });
        });
        return phenotypes;
    }

    /** For each marker, the probability of ending in an attractor where it shows this. */
    private static Map<String, Object> chances(List<Phenotype> phenotypes, List<String> markers, char shown) {
        Map<String, Object> chances = new LinkedHashMap<>();
        for (int at = 0; at < markers.size(); at++) {
            int marker = at;
            double sum = phenotypes.stream()
                    .filter(phenotype -> phenotype.markers().charAt(marker) == shown)
                    .mapToDouble(phenotype -> phenotype.probability().orElseThrow())
                    .sum();
            chances.put(markers.get(marker), Attractor.share(sum, 1));
        }
        return chances;
    }

    private static double weight(List<Attractor> attractors) {
        return attractors.stream().mapToDouble(Attractor::weight).sum();
    }

    private static Map<String, List<Attractor>> grouped(List<Attractor> attractors, int[] positions) {
        return attractors.stream()
                .collect(Collectors.groupingBy(
                        attractor -> Arrays.stream(positions)
                                .mapToObj(at -> attractor.pattern().substring(at, at + 1))
                                .collect(Collectors.joining()),
                        TreeMap::new,
                        Collectors.toList()));
    }

    /** One pattern of the markers under one input condition; the probability is within that condition. */
    private record Phenotype(
            String inputs, String markers, int attractors, Optional<Double> probability, Optional<Double> error) {
        String line() {
            return (inputs.isEmpty() ? "" : inputs + " ") + markers + "  " + Wording.count(attractors, "attractor")
                    + probability
                            .map(share -> ", probability " + Decimals.text(share))
                            .orElse("")
                    + error.map(size -> String.format(Locale.ROOT, " +- %.4f", size))
                            .orElse("");
        }

        Map<String, Object> facts(List<String> inputNames, List<String> markerNames) {
            Map<String, Object> facts = new LinkedHashMap<>();
            facts.put("inputs", Patterns.byName(inputNames, inputs));
            facts.put("markers", Patterns.byName(markerNames, markers));
            facts.put("attractors", attractors);
            probability.ifPresent(share -> facts.put("probability", share));
            error.ifPresent(size -> facts.put("standard_error", size));
            return facts;
        }

        List<Object> row() {
            return Patterns.row(inputs + markers, attractors, cell(probability), cell(error));
        }

        private static Object cell(Optional<Double> value) {
            return value.isPresent() ? value.get() : "";
        }
    }
}
