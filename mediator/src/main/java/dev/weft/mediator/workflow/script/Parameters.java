package dev.weft.mediator.workflow.script;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.Suggestion;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables that a script's parameters stand for.
 *
 * @param tables each as SQL spells it, by the parameter's name in lower case
 */
public record Parameters(Map<String, String> tables) {
    /** The names of those that a line has. */
    public static Set<String> in(Line line) {
        return Stream.of(line.head(), line.sql())
                .flatMap(text -> Mention.in(text).stream())
                .filter(Mention::isParameter)
                .map(Mention::first)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public String table(String name) {
        String table = tables.get(name);
        if (table == null) {
            throw invalidArgument(
                    "The script has no parameter $" + name + "." + Suggestion.didYouMean(name, tables.keySet()));
        }
        return table;
    }

    /** The line with tables in the place of its parameters. */
    public Line fill(Line line) {
        return line.edited(head -> fill(head, false), sql -> fill(sql, true));
    }

    /** Before a column of a statement, a table goes by its last name, unless another there has the same. */
    private String fill(String text, boolean isSql) {
        List<Mention> used =
                Mention.in(text).stream().filter(Mention::isParameter).toList();
        Set<String> all = used.stream().map(it -> table(it.first())).collect(Collectors.toSet());
        Replacements edits = new Replacements(text);
        for (Mention mention : used) {
            String table = table(mention.first());
            String last = lastName(table);
            boolean isShort = isSql
                    && mention.parts().size() > 1
                    && mention.role() != Mention.Role.TABLE
                    && all.stream()
                                    .filter(other -> lastName(other).equalsIgnoreCase(last))
                                    .count()
                            == 1;
            mention.replace(1, isShort ? last : table, edits);
        }
        return edits.applied();
    }

    private static String lastName(String table) {
        List<Name> parts = Name.split(table);
        return SqlNames.identifier(parts.get(parts.size() - 1).text());
    }
}
