package org.limen.format.tables;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.limen.api.model.Document;
import org.limen.api.model.StateMachine;
import org.limen.api.option.Option;
import org.limen.api.option.Options;
import org.limen.api.result.StateTable;
import org.limen.api.service.Context;
import org.limen.api.service.Format;
import org.limen.api.service.Source;
import org.limen.csv.CsvInput;
import org.limen.csv.CsvOutput;
import org.limen.format.tables.machine.MooreTable;
import org.limen.format.tables.machine.StateTableReader;
import org.osgi.service.component.annotations.Component;

/** A table in CSV. Its first row says what it is: numbers, with or without names, an edge list or a state table. */
@Component
public final class CsvTableFormat implements Format {
    @Override
    public String id() {
        return "csv";
    }

    @Override
    public String summary() {
        return "a table of numbers, a signed edge list, or a state table";
    }

    @Override
    public List<String> extensions() {
        return List.of("csv", "tsv");
    }

    @Override
    public Document read(Source source, Context context) throws IOException {
        CsvInput rows = CsvInput.open(source);
        if (!rows.next()) {
            throw source.error(0, "the file is empty");
        }
        rows.title().forEach(title -> context.note(CsvInput.titleNote(source, title)));
        Optional<StateTableReader> states = StateTableReader.recognise(rows, source);
        if (states.isPresent()) {
            return states.get().read(context);
        }
        Optional<CsvEdges> edges = CsvEdges.recognise(rows);
        return edges.isPresent() ? edges.get().read(rows, source) : new CsvMatrix(rows, context).read(source);
    }

    @Override
    public List<Option> options() {
        return List.of(Option.flag("moore", "a row for each state; the outputs must depend on the state alone"));
    }

    @Override
    public Set<Class<? extends Document>> writes() {
        return Set.of(StateMachine.class);
    }

    @Override
    public void write(Document document, OutputStream out, Options options, Context context) {
        StateMachine machine = (StateMachine) document;
        CsvOutput.write(options.flag("moore") ? MooreTable.of(machine) : StateTable.of(machine), out);
    }
}
