package org.limen.synthesis.mapping;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.limen.api.LimenException;
import org.limen.api.TimeShare;
import org.limen.api.model.Document;
import org.limen.api.model.Network;
import org.limen.api.model.NetworkSize;
import org.limen.api.result.Certainty;
import org.limen.api.result.Result;
import org.limen.api.service.Context;
import org.limen.api.service.Settings;
import org.limen.api.service.Synthesis;
import org.limen.logic.threshold.Technology;
import org.limen.logic.verify.Certificate;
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
    private static final int MOST_WAYPOINTS = 12;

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

    /** The best network if a bounded proof covers it, and else the plain one, which the engine then proves. */
    Checked of(Mapper.Mapping mapping) {
        Network best = written(mapping.best());
        boolean huge = best.units().size() > MANY_UNITS;
        for (List<Netlist> waypoints : attempts(mapping.lineage(), huge)) {
            Network certified = waypoints.isEmpty() ? best : best.withCertificate(certificate(waypoints));
            Optional<Boolean> equal = verdict(certified, huge ? 1 : 2);
            if (equal.isPresent()) {
                // A difference is a fault, which the engine finds again and reports.
                return new Checked(
                        certified,
                        equal.get()
                                ? new Synthesis.Checked(Certainty.EXACT, "proved equal to the source")
                                : new Synthesis.EqualTo(source));
            }
        }
        NetworkSize size = NetworkSize.of(best);
        context.note("a network of " + size.gates() + " gates on " + size.levels()
                + " levels was found but could not be proved, so this is a plain cover of the source");
        return new Checked(written(mapping.plain()), new Synthesis.EqualTo(source, Map.of("rounds", 4)));
    }

    /** First the proposals of passes alone, then with netlists from all along the way. */
    private static List<List<Netlist>> attempts(List<Netlist> lineage, boolean huge) {
        List<Netlist> few = new ArrayList<>();
        List<Netlist> many = new ArrayList<>();
        int stride = 1 + lineage.size() / MOST_WAYPOINTS;
        for (int k = 0; k < lineage.size() - 1; k++) {
            Netlist netlist = lineage.get(k);
            boolean leaps = LEAP * lineage.get(k + 1).depth() < netlist.depth()
                    || (k > 0 && LEAP * netlist.depth() < lineage.get(k - 1).depth());
            boolean needed = netlist.isProposed() || lineage.get(k + 1).isProposed() || (huge && leaps && k > 0);
            if (needed) {
                few.add(netlist);
            }
            if (needed || k % stride == stride - 1) {
                many.add(netlist);
            }
        }
        return huge || many.equals(few) ? List.of(few) : List.of(few, many);
    }

    private String certificate(List<Netlist> waypoints) {
        return Certificate.of(waypoints.stream()
                .map(netlist -> SourceLogic.of(written(Layout.of(netlist, technology)), context)
                        .circuit()));
    }

    private Optional<Boolean> verdict(Network network, int rounds) {
        Settings hurried = context.settings()
                .withProgress(new TimeShare(context.progress(), PROOF_SHARE))
                .withNotes(note -> {});
        try {
            Result result = context.with(hurried).verify(source, network, Map.of("rounds", rounds));
            return result.certainty() == Certainty.EXACT ? Optional.of(result.holds()) : Optional.empty();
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
