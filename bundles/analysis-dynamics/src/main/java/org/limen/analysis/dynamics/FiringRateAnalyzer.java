package org.limen.analysis.dynamics;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.limen.api.Decimals;
import org.limen.api.LimenException;
import org.limen.api.option.Option;
import org.limen.api.option.Options;
import org.limen.api.result.Certainty;
import org.limen.api.result.Figure;
import org.limen.api.result.Result;
import org.limen.api.result.Table;
import org.limen.api.run.Assignments;
import org.limen.api.service.Analyzer;
import org.limen.api.service.Context;
import org.limen.api.service.Measures;
import org.limen.api.service.Subject;
import org.limen.kernels.orbit.Control;
import org.osgi.service.component.annotations.Component;

/** The steady firing rate against an input or a parameter: one run from the start for each value. */
@Component
public final class FiringRateAnalyzer extends FlowAnalyzer implements Analyzer {
    @Override
    public String id() {
        return "firing-rate";
    }

    @Override
    public String summary() {
        return "the steady firing rate against an input or parameter";
    }

    @Override
    public List<Option> options() {
        return Stream.of(
                        Control.OPTIONS,
                        List.of(
                                Option.integer("steps", "equal parts of the interval")
                                        .between(1, 1e5)
                                        .byDefault(20),
                                Option.of(Option.Type.LIST, "at", "the values themselves, in place of an interval"),
                                Option.number("until", "the length of each run")
                                        .atLeast(1e-9)
                                        .byDefault(500),
                                Option.number(
                                                "per",
                                                "rates are spikes in this much time; 1000 gives Hz where time is in ms")
                                        .atLeast(1e-12)
                                        .byDefault(1)),
                        SpikeTrains.OPTIONS)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public String example() {
        return "limen analyze firing-rate examples/hodgkin-huxley.lim --to 50 --per 1000";
    }

    @Override
    public Result analyze(Subject subject, Options options, Context context) {
        Control control = Control.of(subject, options, context);
        if (options.has("at") && Stream.of("from", "to", "steps").anyMatch(options.given()::containsKey)) {
            throw LimenException.badInput("give either --at, or --from, --to and --steps");
        }
        int steps = options.integer("steps");
        double[] values = options.has("at")
                ? options.list("at").stream().mapToDouble(Assignments::number).toArray()
                : IntStream.rangeClosed(0, steps)
                        .mapToDouble(k -> control.value((double) k / steps))
                        .toArray();
        double until = options.number("until");
        double per = options.number("per");
        List<List<Object>> rows = new ArrayList<>();
        Map<String, double[]> curves = new LinkedHashMap<>();
        for (int k = 0; k < values.length; k++) {
            context.progress().report("values", k, values.length);
            for (Map.Entry<String, List<Double>> train : SpikeTrains.record(
                            subject, control.scenario(values[k]), options, context)
                    .entrySet()) {
                List<Double> times = train.getValue();
                double rate = per * lastRate(times, until);
                curves.computeIfAbsent(train.getKey(), name -> new double[values.length])[k] = rate;
                rows.add(List.of(
                        values[k],
                        train.getKey(),
                        rate,
                        per * times.stream().filter(time -> time > until / 2).count() / (until / 2),
                        times.size()));
            }
        }
        String time = new Measures(subject.network(), context).time();
        return Result.of(Certainty.SAMPLED)
                .fact("parameter", control.name())
                .table(new Table("rates", List.of(control.name(), "unit", "rate", "mean_rate", "spikes"), rows))
                .figure(new Figure.Chart(
                        "Firing rate",
                        control.name(),
                        ("spikes in " + (time.isEmpty() ? "time " : "") + Decimals.text(per) + " " + time).strip(),
                        curves.entrySet().stream()
                                .map(curve ->
                                        new Figure.Series(curve.getKey(), Figure.Mark.LINE, values, curve.getValue()))
                                .toList()))
                .build();
    }

    /** One over the last interval, or 0 if the unit has been silent for twice that long since. */
    private static double lastRate(List<Double> times, double until) {
        if (times.size() < 2) {
            return 0;
        }
        double last = times.get(times.size() - 1);
        double interval = last - times.get(times.size() - 2);
        return interval > 0 && until - last <= 2 * interval ? 1 / interval : 0;
    }
}
