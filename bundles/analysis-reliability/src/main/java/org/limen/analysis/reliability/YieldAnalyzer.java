package org.limen.analysis.reliability;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.limen.api.LimenException;
import org.limen.api.Refusal;
import org.limen.api.bound.BoundNetwork;
import org.limen.api.bound.Node;
import org.limen.api.form.Gate;
import org.limen.api.form.Logic;
import org.limen.api.model.PartialFunction;
import org.limen.api.option.Option;
import org.limen.api.option.Options;
import org.limen.api.result.Certainty;
import org.limen.api.result.Figure;
import org.limen.api.result.Result;
import org.limen.api.result.Table;
import org.limen.api.service.Analyzer;
import org.limen.api.service.Context;
import org.limen.api.service.Subject;
import org.osgi.service.component.annotations.Component;

/** The share of chips that work, when each has its own slightly wrong weights for good. */
@Component
public final class YieldAnalyzer implements Analyzer {
    private static final double[] CURVE_FACTORS = {0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4};
    private static final int MOST_CURVE_CHIPS = 200;

    @Override
    public String id() {
        return "yield";
    }

    @Override
    public String summary() {
        return "the share of chips that work when weights and thresholds are drawn once for each chip";
    }

    @Override
    public List<Option> options() {
        return List.of(
                Option.number("sigma", "the standard deviation of each weight, as a share of it")
                        .between(0, 10)
                        .byDefault(0.05),
                Option.number("threshold-sigma", "that of each threshold, as a share of the gate's largest weight")
                        .between(0, 10)
                        .byDefault(0),
                Option.choice(
                        "threshold-at",
                        "aim each threshold between the sums that fire and those that do not, or as written",
                        "midway",
                        "written"),
                Option.integer("chips", "how many are drawn").between(1, 1e12).byDefault(1000),
                Option.integer(
                                "vectors",
                                "a chip is tried on all vectors if there are no more than this, else on as many random ones")
                        .between(1, 1 << 22)
                        .byDefault(4096),
                Timebase.SCHEDULER);
    }

    @Override
    public String example() {
        return "limen analyze yield examples/full-adder.lim --sigma 0.1";
    }

    @Override
    public boolean holdsInputs() {
        return true;
    }

    @Override
    public Optional<Refusal> refusal(Subject subject, Options options, Context context) {
        List<Node> nodes = subject.bound().nodes();
        if (nodes.stream().noneMatch(node -> node.form() instanceof Gate)) {
            return Refusal.because("the network has no threshold gate, and so no weights; 'synth map' makes some");
        }
        return Unrolling.refusal(subject.bound())
                .or(() -> nodes.stream()
                        .filter(node -> !node.isLogical())
                        .findFirst()
                        .map(node -> new Refusal(
                                "unit '" + node.name() + "' fires by chance; 'analyze reliability' measures that")));
    }

    @Override
    public Result analyze(Subject subject, Options options, Context context) {
        BoundNetwork bound = subject.bound();
        Timebase time = Timebase.of(bound, options, context);
        Unrolled graph = new Unrolling(bound, time.rule(), subject.inputs(), context.progress())
                .oneStep(Timebase.outputs(bound.network()));
        if (graph.outputs().length == 0) {
            throw LimenException.badInput(
                    "the network has no outputs and no state, so no chip could fail; name some outputs");
        }
        ChipTest test =
                new ChipTest(graph, options.text("threshold-at").equals("midway"), options.integer("vectors"), context);
        double sigma = options.number("sigma");
        double thresholdSigma = options.number("threshold-sigma");
        long chips = options.longInteger("chips");
        Proportion working = test.working(chips, sigma, thresholdSigma);
        if (graph.sites().stream()
                .anyMatch(site -> site.element().node().form() instanceof Logic && site.lines().length > 0)) {
            context.note("Boolean rules have no weights, and never fail here");
        }
        if (subject.document() instanceof PartialFunction) {
            context.note("a chip that differs from the network fails, even where the source leaves an output free");
        }
        String vectors = test.vectorCount()
                + (test.isExhaustive() ? "" : " random")
                + (time.stateless() ? " input vectors" : " vectors of inputs and state");
        return Result.of(Certainty.SAMPLED)
                .line("yield " + working.words() + ": " + working.count() + " of " + chips + " chips work")
                .line(
                        test.isExhaustive()
                                ? "each was tried on all " + vectors
                                : "each was tried on " + vectors + " only, so the true yield may be lower")
                .fact("yield", working.value())
                .fact("interval", working.interval())
                .fact("chips", chips)
                .fact("working", working.count())
                .fact("vectors", test.vectorCount())
                .fact("all_vectors", test.isExhaustive())
                .table(new Table(
                        "",
                        List.of("sigma", "threshold_sigma", "yield", "low", "high"),
                        List.of(List.of(sigma, thresholdSigma, working.value(), working.low(), working.high()))))
                .figure(curve(
                        test, Math.min(MOST_CURVE_CHIPS, chips / CURVE_FACTORS.length + 1), sigma, thresholdSigma))
                .build();
    }

    private static Figure curve(ChipTest test, long chips, double sigma, double thresholdSigma) {
        List<Proportion> points = Arrays.stream(CURVE_FACTORS)
                .mapToObj(factor -> test.working(chips, factor * sigma, factor * thresholdSigma))
                .toList();
        double unit = sigma > 0 ? sigma : thresholdSigma;
        return new Figure.Chart(
                "Yield, with 95% intervals",
                sigma > 0 ? "sigma" : "threshold sigma",
                "share of chips that work",
                List.of(new Figure.Series(
                                "yield",
                                Figure.Mark.LINE,
                                Arrays.stream(CURVE_FACTORS)
                                        .map(factor -> factor * unit)
                                        .toArray(),
                                points.stream().mapToDouble(Proportion::value).toArray())
                        .within(
                                points.stream().mapToDouble(Proportion::low).toArray(),
                                points.stream().mapToDouble(Proportion::high).toArray())));
    }
}
