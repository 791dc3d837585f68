package org.limen.synthesis.mapping;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.limen.api.LimenException;
import org.limen.api.TimeShare;
import org.limen.api.model.Document;
import org.limen.api.model.Network;
import org.limen.api.model.NetworkSize;
import org.limen.api.result.Certainty;
import org.limen.api.service.Context;
import org.limen.api.service.Settings;
import org.limen.api.service.Synthesis;
import org.limen.logic.Circuit;
import org.limen.logic.threshold.Technology;
import org.limen.logic.verify.Certificate;
import org.limen.synthesis.mapping.flow.Goal;
import org.limen.synthesis.mapping.flow.Mapper;
import org.limen.synthesis.mapping.layout.Layout;
import org.limen.synthesis.mapping.net.Netlist;

/**
 * Proves a mapping by the verifier, as a user would later. A network that has come too far from its source for one
 * comparison is given a certificate, made of some of the netlists that led to it.
 */
final class ResultProof {
    /** A network, and how it has been or is yet to be checked. */
    record Checked(Network network, Synthesis.Check check) {}

    private static final int MANY_UNITS = 50_000;
    private static final double PROOF_SHARE = 0.85;
    private static final int PLAIN_ROUNDS = 4;
    private static final int MOST_WAYPOINTS = 24;

    /** A step that divides the depth by this much has replaced long chains, and is best proved by itself. */
    private static final double LEAP = 1.5;

    private final Document source;
    private final SourceLogic logic;
    private final Technology technology;
    private final Context context;

    ResultProof(Document source, SourceLogic logic, Technology technology, Context context) {
        this.source = source;
        this.logic = logic;
        this.technology = technology;
        this.context = context;
    }

    /** The best network that a bounded proof covers; at worst the plain one, which the engine then proves. */
    Checked of(Mapper.Mapping mapping, Goal goal) {
        // Where time is short, the plain cover is proved before any of it goes to a proof that may fail.
        Optional<Checked> plain =
                mapping.cutShort() ? proved(written(mapping.plain()), List.of(), PLAIN_ROUNDS) : Optional.empty();
        Network best = written(mapping.best());
        List<Netlist> lineage = mapping.lineage();
        int rounds = best.units().size() > MANY_UNITS ? 1 : 2;
        Optional<Checked> direct =
                rounds == 1 && lineage.size() > 1 ? Optional.empty() : proved(best, aroundProposals(lineage), rounds);
        if (direct.isPresent()) {
            return direct.get();
        }
        List<Netlist> reached = walked(milestones(lineage), rounds);
        if (!reached.isEmpty() && reached.contains(lineage.get(lineage.size() - 1))) {
            Optional<Checked> whole = proved(best, reached.subList(0, reached.size() - 1), rounds);
            if (whole.isPresent()) {
                return whole.get();
            }
        }
        NetworkSize size = NetworkSize.of(best);
        String found = "a network of " + size.gates() + " gates on " + size.levels()
                + " levels was found but could not be proved, so this is ";
        Optional<Checked> earlier = reached.stream()
                .min(goal.order())
                .filter(netlist -> goal.layoutOrder().compare(Layout.of(netlist, technology), mapping.plain()) < 0)
                .flatMap(netlist -> proved(
                        written(Layout.of(netlist, technology)), reached.subList(0, reached.indexOf(netlist)), rounds));
        context.note(found + (earlier.isPresent() ? "an earlier one" : "a plain cover of the source"));
        return earlier.or(() -> plain)
                .orElseGet(() -> new Checked(
                        written(mapping.plain()), new Synthesis.EqualTo(source, Map.of("rounds", PLAIN_ROUNDS))));
    }

    /** A difference is a fault, which the engine finds again and reports. */
    private Optional<Checked> proved(Network network, List<Netlist> waypoints, int rounds) {
        Network certified = waypoints.isEmpty()
                ? network
                : network.withCertificate(Certificate.of(waypoints.stream().map(this::circuit)));
        return inTime(hurried -> Optional.of(hurried.verify(source, certified, Map.of("rounds", rounds))))
                .filter(verdict -> verdict.certainty() == Certainty.EXACT)
                .map(verdict -> new Checked(
                        certified,
                        verdict.holds()
                                ? new Synthesis.Checked(Certainty.EXACT, "proved equal to the source")
                                : new Synthesis.EqualTo(source)));
    }

    /** Each proposal of a pass and what it was proposed for, which are known to be provable, short of the result. */
    private static List<Netlist> aroundProposals(List<Netlist> lineage) {
        return IntStream.range(0, lineage.size() - 1)
                .filter(k -> lineage.get(k).isProposed() || lineage.get(k + 1).isProposed())
                .mapToObj(lineage::get)
                .toList();
    }

    /** Those, the two sides of each leap, others from all along the way, and the result. */
    private static List<Netlist> milestones(List<Netlist> lineage) {
        List<Netlist> proposals = aroundProposals(lineage);
        int stride = 1 + lineage.size() / MOST_WAYPOINTS;
        IntPredicate leapsAfter = k -> k >= 0
                && k + 1 < lineage.size()
                && LEAP * lineage.get(k + 1).depth() < lineage.get(k).depth();
        return IntStream.range(0, lineage.size())
                .filter(k -> proposals.contains(lineage.get(k))
                        || (lineage.size() - 1 - k) % stride == 0
                        || leapsAfter.test(k)
                        || leapsAfter.test(k - 1))
                .mapToObj(lineage::get)
                .toList();
    }

    /** The milestones up to the first that does not follow from the one before. */
    private List<Netlist> walked(List<Netlist> milestones, int rounds) {
        Circuit earlier = logic.circuit();
        for (int k = 0; k < milestones.size(); k++) {
            Circuit from = earlier;
            Circuit to = circuit(milestones.get(k));
            if (!inTime(hurried -> Optional.of(Certificate.leads(from, to, rounds, hurried.progress())))
                    .orElse(false)) {
                return milestones.subList(0, k);
            }
            earlier = to;
        }
        return milestones;
    }

    private Circuit circuit(Netlist netlist) {
        return SourceLogic.of(written(Layout.of(netlist, technology)), context).circuit();
    }

    /** Nothing if the time for proofs runs out. */
    private <T> Optional<T> inTime(Function<Context, Optional<T>> proof) {
        Settings hurried = context.settings()
                .withProgress(new TimeShare(context.progress(), PROOF_SHARE))
                .withNotes(note -> {});
        try {
            return proof.apply(context.with(hurried));
        } catch (LimenException e) {
            if (e.kind() != LimenException.Kind.UNDECIDED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private Network written(Layout layout) {
        return new NetworkWriter(logic, layout, technology).write();
    }
}
