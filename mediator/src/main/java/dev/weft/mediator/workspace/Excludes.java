package dev.weft.mediator.workspace;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Checks a new source's excludes, since a misspelt one would expose just what it was meant to hide. */
final class Excludes {
    private Excludes() {}

    /**
     * Refuses an exclude that hides nothing but is near a visible name, and returns a note for each other idle one.
     * Wildcards are not checked: that could mean reading every table.
     */
    static List<String> check(Source source, List<TableName> tables, Selection selection) {
        List<String> notes = new ArrayList<>();
        for (String glob : selection.unusedExcludes()) {
            if (glob.contains("*") || glob.contains("?")) {
                continue;
            }
            List<String> visible = visibleNames(source, tables, glob);
            if (!selection.unusedExcludes().contains(glob)) {
                continue;
            }
            String idle = "The exclude " + glob + " hides nothing.";
            String suggestion = Suggestion.didYouMean(glob, visible);
            if (!suggestion.isEmpty()) {
                throw invalidArgument(idle + suggestion + " Nothing was added.");
            }
            notes.add(idle + " A column is written table.column, or *.column for all tables.");
        }
        return notes;
    }

    /** The names that the glob may have meant. Only the tables that it names are asked for their columns. */
    private static List<String> visibleNames(Source source, List<TableName> tables, String glob) {
        List<String> names = new ArrayList<>();
        String dotted = "." + glob.toLowerCase(Locale.ROOT);
        for (TableName table : tables) {
            String name = table.schema().isEmpty() ? table.table() : table.schema() + "." + table.table();
            if (dotted.contains("." + table.table().toLowerCase(Locale.ROOT) + ".")) {
                source.describe(table, new Cancellation())
                        .columnNames()
                        .forEach(column -> names.add(name + "." + column));
            }
            names.add(name);
            if (!table.schema().isEmpty()) {
                names.add(table.schema());
            }
        }
        return names.stream().filter(name -> !name.equalsIgnoreCase(glob)).toList();
    }
}
