package org.limen.format.genes;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.limen.api.LimenException;
import org.limen.api.Spelling;
import org.limen.api.expr.Expr;
import org.limen.api.expr.ExprParser;
import org.limen.api.expr.Op;
import org.limen.api.model.Network;
import org.limen.api.model.NetworkBuilder;
import org.limen.api.model.UnitBuilder;
import org.limen.api.service.Context;
import org.limen.api.service.Source;

/** Reads the species and transitions of SBML-qual. It reads no document type, and so loads no entity. */
final class SbmlReader {
    /** Ids that a tool has counted off, so that only the names say what the species are. */
    static final Pattern COUNTED_ID = Pattern.compile("(S_|c?sa|species_)\\d+");

    private static final String LIMIT = "http://www.oracle.com/xml/jaxp/properties/";
    private static final int LONGEST_PROLOG = 1 << 15;
    private static final Pattern DOCUMENT_TYPE = Pattern.compile("(?s)(?>\\s++|<\\?.*?\\?>|<!--.*?-->)*+<!DOCTYPE");
    private static final String NO_DOCUMENT_TYPE = "SBML has no DOCTYPE, and none is read; remove it";
    private static final int DEEPEST = ExprParser.MAX_NESTING + 100;
    private static final Set<String> KINETICS =
            Set.of("reaction", "event", "assignmentRule", "rateRule", "algebraicRule", "initialAssignment");

    private record Species(String id, String name, boolean constant, OptionalInt start, int line) {}

    private record Rule(Expr formula, int line) {}

    private final Source source;
    private final Context context;
    private final Map<String, Species> species = new LinkedHashMap<>();
    private final Map<String, Rule> rules = new LinkedHashMap<>();
    private final List<String> unspecified = new ArrayList<>();
    private boolean hasKinetics;

    SbmlReader(Source source, Context context) {
        this.source = source;
        this.context = context;
    }

    Network read() throws IOException {
        BufferedReader text = source.text();
        refuseDocumentType(text);
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(LIMIT + "maxElementDepth", String.valueOf(DEEPEST));
        // Later JDKs count every &amp; towards these two. No other entity is ever expanded.
        factory.setProperty(LIMIT + "totalEntitySizeLimit", "0");
        factory.setProperty(LIMIT + "maxGeneralEntitySizeLimit", "0");
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(text);
            try {
                readElements(xml);
            } catch (LimenException e) {
                throw e.at(source.name(), line(xml));
            }
        } catch (XMLStreamException e) {
            throw source.error(
                    e.getLocation() == null ? 0 : e.getLocation().getLineNumber(),
                    "this is not well-formed SBML: "
                            + String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", ""));
        } catch (MissingResourceException e) {
            // The parser lacks the text of an error that it finds in a document type.
            throw source.error(0, NO_DOCUMENT_TYPE);
        }
        if (species.isEmpty()) {
            throw source.error(
                    0, "it has no qualitative species; only SBML-qual models are read, not reaction networks");
        }
        if (hasKinetics) {
            context.note(source.name()
                    + ": only the qualitative model is read, not the reactions, rules and events beside it");
        }
        if (!unspecified.isEmpty()) {
            context.note(source.name() + ": '" + unspecified.get(0) + "'"
                    + (unspecified.size() > 1 ? " and " + (unspecified.size() - 1) + " more have" : " has")
                    + " regulators but no function terms; such a species keeps its level");
        }
        return network();
    }

    /** The parser would go through the declarations before it reported them, and print what it finds wrong there. */
    private void refuseDocumentType(BufferedReader text) throws IOException {
        char[] opening = new char[LONGEST_PROLOG];
        text.mark(opening.length);
        String prolog = new String(opening, 0, Math.max(0, text.read(opening)));
        text.reset();
        Matcher type = DOCUMENT_TYPE.matcher(prolog);
        if (prolog.isBlank() && prolog.length() < opening.length) {
            throw source.error(0, "the file is empty");
        } else if (type.lookingAt()) {
            throw source.error((int) type.group().lines().count(), NO_DOCUMENT_TYPE);
        }
    }

    private void readElements(XMLStreamReader xml) throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.DTD) {
                throw LimenException.badInput(NO_DOCUMENT_TYPE);
            } else if (starts(xml, "qualitativeSpecies")) {
                readSpecies(xml);
            } else if (starts(xml, "transition")) {
                new Transition().read(xml);
                context.progress().check();
            } else if (xml.isStartElement() && KINETICS.contains(xml.getLocalName())) {
                hasKinetics = true;
            } else {
                skipRemarks(xml);
            }
        }
    }

    /** Notes and annotations may hold any XML, formulas and transitions too, and none of it is part of the model. */
    private static void skipRemarks(XMLStreamReader xml) throws XMLStreamException {
        boolean remark = xml.isStartElement()
                && (xml.getLocalName().equals("notes") || xml.getLocalName().equals("annotation"));
        for (int depth = remark ? 1 : 0; depth > 0; ) {
            xml.next();
            depth += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
        }
    }

    private void readSpecies(XMLStreamReader xml) {
        String id = required(xml, "id");
        String name = attribute(xml, "name").orElse("");
        try {
            level(xml, "maxLevel");
            Species read = new Species(
                    id,
                    name,
                    attribute(xml, "constant")
                            .filter(flag -> flag.matches("true|1"))
                            .isPresent(),
                    level(xml, "initialLevel"),
                    line(xml));
            if (species.put(id, read) != null) {
                throw LimenException.badInput("it is listed twice");
            }
        } catch (LimenException e) {
            throw e.about("the species '" + id + "'" + (name.isEmpty() || name.equals(id) ? "" : " (" + name + ")"));
        }
    }

    /** One transition as it is read. The first term that holds gives the level, and else the default does. */
    private final class Transition {
        private final Map<String, Expr> levels = new HashMap<>();
        private final List<String> targets = new ArrayList<>();
        private final List<Map.Entry<Expr, Integer>> terms = new ArrayList<>();
        private OptionalInt fallback = OptionalInt.empty();
        private int result;
        private boolean regulated;

        void read(XMLStreamReader xml) throws XMLStreamException {
            int line = line(xml);
            while (xml.next() != XMLStreamConstants.END_ELEMENT || !isQual(xml, "transition")) {
                try {
                    readPart(xml);
                } catch (LimenException e) {
                    throw targets.isEmpty() ? e : e.about("the rule of '" + targets.get(0) + "'");
                }
            }
            if (fallback.isEmpty() && terms.isEmpty()) {
                unspecified.addAll(regulated ? targets : List.of());
                return;
            }
            for (String target : targets) {
                if (rules.put(target, new Rule(formula(), line)) != null) {
                    throw source.error(line, "'" + target + "' is the output of two transitions");
                }
            }
        }

        private void readPart(XMLStreamReader xml) throws XMLStreamException {
            if (starts(xml, "input") || starts(xml, "output")) {
                boolean output = starts(xml, "output");
                if (attribute(xml, "transitionEffect")
                        .filter(effect -> effect.matches("production|consumption"))
                        .isPresent()) {
                    throw LimenException.badInput("'" + required(xml, "qualitativeSpecies")
                            + "' is produced or consumed; Petri nets are not read");
                }
                regulated |= !output;
                if (output) {
                    targets.add(required(xml, "qualitativeSpecies"));
                }
                attribute(xml, "id")
                        .ifPresent(id -> level(xml, output ? "outputLevel" : "thresholdLevel")
                                .ifPresent(level -> levels.put(id, Expr.number(level))));
            } else if (starts(xml, "defaultTerm")) {
                fallback = level(xml, "resultLevel");
            } else if (starts(xml, "functionTerm")) {
                result = level(xml, "resultLevel")
                        .orElseThrow(() -> LimenException.badInput("a function term needs a resultLevel"));
            } else if (xml.isStartElement() && xml.getLocalName().equals("math")) {
                terms.add(Map.entry(MathReader.read(xml, id -> levels.getOrDefault(id, Expr.name(id))), result));
            } else {
                skipRemarks(xml);
            }
        }

        private Expr formula() {
            Expr formula = Expr.number(fallback.orElseThrow(
                    () -> LimenException.badInput("the rule of '" + targets.get(0) + "' needs a defaultTerm")));
            for (int at = terms.size() - 1; at >= 0; at--) {
                boolean on = terms.get(at).getValue() == 1;
                Expr term = on ? terms.get(at).getKey() : Expr.not(terms.get(at).getKey());
                formula = formula.equals(on ? Expr.ZERO : Expr.ONE)
                        ? term
                        : Expr.apply(on ? Op.OR : Op.AND, term, formula);
            }
            return formula;
        }
    }

    private Network network() {
        boolean byName = species.values().stream()
                        .allMatch(each -> COUNTED_ID.matcher(each.id()).matches()
                                && !each.name().isEmpty())
                && species.values().stream().map(Species::name).distinct().count() == species.size();
        UnaryOperator<String> name = id -> {
            Species known = species.get(id);
            if (known == null) {
                throw Spelling.unknown("species", id, species.keySet());
            }
            return byName ? known.name() : id;
        };
        NetworkBuilder network = Network.builder().origin(source.name()).name(source.stem());
        for (String id : Stream.concat(species.keySet().stream(), rules.keySet().stream())
                .distinct()
                .toList()) {
            Rule rule = rules.get(id);
            int line = rule != null
                    ? rule.line()
                    : Objects.requireNonNull(species.get(id)).line();
            try {
                add(
                        network.at(line),
                        name.apply(id),
                        Objects.requireNonNull(species.get(id)),
                        rule == null
                                ? null
                                : rule.formula()
                                        .replaceLeaves(leaf -> leaf instanceof Expr.Name read
                                                ? Expr.name(name.apply(read.name()))
                                                : leaf));
            } catch (LimenException e) {
                throw e.about("the rule of '" + id + "'").at(source.name(), line);
            }
        }
        return network.build();
    }

    /** A species without a rule keeps its level: it is an input if that is left open, and else a constant. */
    private static void add(NetworkBuilder network, String name, Species each, @Nullable Expr rule) {
        if (rule == null && each.start().isEmpty()) {
            network.input(name);
            return;
        }
        if (rule != null && each.constant() && !(rule instanceof Expr.Num) && !rule.equals(Expr.name(name))) {
            throw LimenException.badInput("the species is constant, and so can have no rule");
        }
        UnitBuilder unit = Genes.add(
                network,
                name,
                rule != null ? rule : each.constant() ? Expr.number(each.start().getAsInt()) : Expr.name(name));
        each.start().ifPresent(unit::init);
    }

    private static boolean isQual(XMLStreamReader xml, String element) {
        return xml.getLocalName().equals(element) && SbmlQualFormat.QUAL.equals(xml.getNamespaceURI());
    }

    private static boolean starts(XMLStreamReader xml, String element) {
        return xml.isStartElement() && isQual(xml, element);
    }

    private static int line(XMLStreamReader xml) {
        return xml.getLocation().getLineNumber();
    }

    private static Optional<String> attribute(XMLStreamReader xml, String name) {
        return Optional.ofNullable(xml.getAttributeValue(null, name)).map(String::strip);
    }

    private static String required(XMLStreamReader xml, String name) {
        return attribute(xml, name)
                .orElseThrow(() -> LimenException.badInput("<" + xml.getLocalName() + "> needs the attribute " + name));
    }

    private static OptionalInt level(XMLStreamReader xml, String name) {
        Optional<String> level = attribute(xml, name);
        if (level.isPresent() && !level.get().matches("[01]")) {
            throw LimenException.badInput("its " + name + " is " + level.get() + "; multi-valued models are not read");
        }
        return level.map(digit -> OptionalInt.of(Integer.parseInt(digit))).orElse(OptionalInt.empty());
    }
}
