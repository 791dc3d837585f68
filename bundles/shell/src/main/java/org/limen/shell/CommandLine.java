package org.limen.shell;

import java.util.List;
import java.util.Map;
import org.limen.api.model.Document;
import org.limen.api.option.Option;
import org.limen.api.option.Options;
import org.limen.api.service.Context;

/**
 * A command as it was typed, sorted but not run, for a command that runs others.
 *
 * @param words the line without its global options
 * @param schema every option that the command takes here, but the global ones
 * @param passedOn those of the schema that it {@linkplain Command#passesOptionsTo passes on}
 * @param values what was typed for the schema, unchecked
 * @param globals what was typed for the global options, checked
 */
public record CommandLine(
        Command command,
        List<String> words,
        List<Option> schema,
        List<Option> passedOn,
        Map<String, Object> values,
        Options globals,
        Map<Operand, List<Argument>> operands) {
    /** A word of an operand, or the text of {@code --expr}, which stands for one. */
    public record Argument(String text, boolean typed) {
        /** The document that it spells out or names. */
        public Document document(Context context) {
            return typed ? context.parse(text) : context.read(text);
        }
    }
}
