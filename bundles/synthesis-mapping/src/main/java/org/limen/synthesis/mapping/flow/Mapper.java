package org.limen.synthesis.mapping.flow;

import java.util.ArrayList;
import java.util.List;
import org.limen.api.LimenException;
import org.limen.api.Progress;
import org.limen.api.TimeShare;
import org.limen.logic.Aig;
import org.limen.logic.proof.FunctionalReduction;
import org.limen.logic.threshold.ThresholdIdentifier;
import org.limen.synthesis.mapping.cover.Conjunctions;
import org.limen.synthesis.mapping.cover.Cover;
import org.limen.synthesis.mapping.layout.Layout;
import org.limen.synthesis.mapping.layout.Merging;
import org.limen.synthesis.mapping.net.Library;
import org.limen.synthesis.mapping.net.Netlist;
import org.limen.synthesis.mapping.pass.Proposals;
import org.limen.synthesis.mapping.table.Resynthesis;
import org.limen.synthesis.mapping.table.Specification;

/** Maps an and-inverter graph: once quickly, and then as much better as the effort and the time limit allow. */
public final class Mapper {
    /**
     * The result of a search.
     *
     * @param plain a cover of the source's own structure, which is easy to prove
     * @param cutShort whether the time limit ended the search for the best
     */
    public record Mapping(Layout best, Layout plain, boolean cutShort) {}

    private static final int CONFLICTS = 50;
    private static final double SEARCH_SHARE = 0.5;

    private Mapper() {}

    /** Maps the roots. Each may take either value where its literal in {@code free} is true. */
    public static Mapping map(
            Aig aig, int[] roots, int[] free, Request request, Proposals proposals, Progress progress) {
        ThresholdIdentifier identifier = new ThresholdIdentifier(request.technology(), progress);
        Library library = new Library(identifier, request.goal() == Goal.AREA);
        Conjunctions conjunctions = new Conjunctions(library);
        progress.report("mapping", 0, 0);
        Netlist first = new Passes(conjunctions, 2, 0, progress)
                .remap(Netlist.of(library, aig, roots), request.cutSize())
                .within(request.goal().countsLevels() ? 0 : Cover.ANY_DEPTH);
        List<Specification> tables = Specification.of(aig, roots, free, progress);
        Progress searching = new TimeShare(progress, SEARCH_SHARE);
        Search search = new Search(request, conjunctions, first, searching);
        boolean cutShort = false;
        try {
            FunctionalReduction reduced = FunctionalReduction.of(aig, roots, CONFLICTS, searching);
            List<Netlist> sources = new ArrayList<>(List.of(Netlist.of(library, reduced.aig(), reduced.roots())));
            Resynthesis.of(tables, sources.get(0), identifier, request.cutSize(), searching)
                    .ifPresent(sources::add);
            search.from(sources, proposals.forSource(sources.get(0), request.cutSize(), searching));
            search.consider(proposals.improved(
                    search.best(), request.cutSize(), request.goal().order(), searching));
        } catch (LimenException e) {
            if (e.kind() != LimenException.Kind.UNDECIDED || !searching.expired()) {
                throw e;
            }
            cutShort = true;
        }
        Layout layout = Layout.of(search.best(), request.technology());
        if (request.fanIn() > request.cutSize()) {
            Layout merged = Merging.of(search.best(), tables, identifier, request.fanIn(), progress);
            layout = request.goal() == Goal.AREA && merged.area() >= layout.area() ? layout : merged;
        }
        return new Mapping(layout, Layout.of(first, request.technology()), cutShort);
    }
}
