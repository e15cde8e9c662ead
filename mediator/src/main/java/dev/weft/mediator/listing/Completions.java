package dev.weft.mediator.listing;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.sql.ColumnLabels;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The names that could come next in a statement that is being typed. */
public final class Completions {
    private Completions() {}

    public static List<String> of(Job job, String unfinished) {
        Catalog catalog = job.catalog();
        Set<String> names = new TreeSet<>();
        catalog.definedNames().forEach(view -> names.add(SqlNames.identifier(view)));
        job.inForce().definitions().stream()
                .filter(view -> view.isStored() && mentions(unfinished, SqlNames.identifier(view.name())))
                .flatMap(view -> job.storedReading().build(view).stream())
                .flatMap(build -> build.snapshot().fields().stream())
                .forEach(column -> names.add(SqlNames.identifier(ColumnLabels.label(column.name()))));
        for (String source : catalog.sourceNames()) {
            try {
                List<TableName> tables = catalog.tables(source);
                tables.forEach(table -> names.add(SqlNames.table(table)));
                tables.stream()
                        .filter(table -> mentions(unfinished, SqlNames.table(table)))
                        .flatMap(table -> catalog.schema(table).columnNames().stream())
                        .forEach(column -> names.add(SqlNames.identifier(column)));
            } catch (WeftException unreadable) {
                // Running the statement will say why. The other sources still have names to offer.
            }
        }
        return List.copyOf(names);
    }

    private static boolean mentions(String text, String name) {
        return Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                .matcher(text)
                .find();
    }
}
