package dev.weft.mediator.workflow;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.FreeName;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.workflow.script.Mention;
import dev.weft.mediator.workflow.script.Mention.Role;
import dev.weft.mediator.workflow.script.Parameters;
import dev.weft.mediator.workflow.script.Replacements;
import dev.weft.mediator.workflow.script.Written;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives each table a parameter, and puts that where a text names the table. It does without a source that is down. */
final class TableParameters {
    /** A table that the first parts of a name spell. */
    private record Found(TableName table, int parts) {}

    private final Catalog catalog;
    private final Map<TableName, String> names = new HashMap<>();
    private final Map<String, String> tables = new LinkedHashMap<>();
    private final Map<String, Boolean> answering = new HashMap<>();

    TableParameters(Catalog catalog) {
        this.catalog = catalog;
    }

    Parameters all() {
        return new Parameters(tables);
    }

    /** As in {@code $customers}. */
    String of(TableName table) {
        return "$" + names.computeIfAbsent(table, this::declare);
    }

    private String declare(TableName table) {
        String plain = word(table.table());
        String name = tables.containsKey(plain)
                ? FreeName.of(word(table.toString()), other -> !tables.containsKey(other))
                : plain;
        tables.put(name, SqlNames.table(table));
        return name;
    }

    private static String word(String name) {
        String word = name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{Nd}_]+", "_");
        return word.matches("\\p{L}.*") ? word : "t" + word;
    }

    /** A table or column that was typed outside SQL, unless the table is gone. */
    Optional<String> place(String typed) {
        List<Name> parts = Name.split(typed);
        if (isDown(parts)) {
            // Only the source can tell whether a third part is a table or a column.
            return Optional.of(parts.size() == 2 ? of(assumed(parts).table()) : Written.text(typed));
        }
        return find(parts)
                .map(found -> of(found.table())
                        + parts.stream()
                                .skip(found.parts())
                                .map(part -> "." + SqlNames.identifier(part.text()))
                                .collect(Collectors.joining()));
    }

    /** Whether a table's source is removed, or no longer has it. */
    boolean isGone(TableName table) {
        List<Name> parts = Name.split(SqlNames.table(table));
        return !isDown(parts) && catalog.findTable(parts).isEmpty();
    }

    /** Whether a statement reads a table that its source no longer has, or whose source is removed. */
    boolean readsWhatIsGone(String sql, Set<String> defined) {
        return Mention.in(sql).stream()
                .filter(it -> it.role() == Role.TABLE && it.parts().size() > 1)
                .filter(it -> !defined.contains(it.first()) && !it.first().equals("information_schema"))
                .anyMatch(it -> !isDown(it.names()) && find(it.names()).isEmpty());
    }

    /**
     * A statement with parameters for its tables, also where a table's last name stands before a column.
     *
     * @param defined the names of the views and declarations, in lower case
     */
    String inSql(String sql, Set<String> defined) {
        List<Mention> mentions = Mention.in(sql);
        Replacements edits = new Replacements(sql);
        Map<String, TableName> qualifiers = new HashMap<>();
        Set<String> otherwiseMeant = new HashSet<>();
        for (Mention mention : mentions) {
            Optional<Found> found = mention.role() == Role.TABLE ? table(mention, defined) : Optional.empty();
            if (found.isPresent()) {
                TableName table = found.get().table();
                mention.replace(found.get().parts(), of(table), edits);
                String last = table.table().toLowerCase(Locale.ROOT);
                if (!qualifiers.computeIfAbsent(last, first -> table).equals(table)) {
                    otherwiseMeant.add(last);
                }
            } else if (mention.role() == Role.TABLE || mention.role() == Role.ALIAS) {
                otherwiseMeant.add(mention.last().name().text().toLowerCase(Locale.ROOT));
            }
        }
        for (Mention mention : mentions) {
            if (mention.role() != Role.OTHER || mention.parts().size() == 1) {
                continue;
            }
            Optional<Found> spelt =
                    find(mention.names().subList(0, mention.parts().size() - 1));
            spelt.or(() -> Optional.ofNullable(qualifiers.get(mention.first()))
                            .filter(table -> !otherwiseMeant.contains(mention.first()))
                            .map(table -> new Found(table, 1)))
                    .ifPresent(found -> mention.replace(found.parts(), of(found.table()), edits));
        }
        return edits.applied();
    }

    private Optional<Found> table(Mention mention, Set<String> defined) {
        List<Name> parts = mention.names();
        boolean isOutside = parts.size() > 1
                && !defined.contains(mention.first())
                && !mention.first().equals("information_schema");
        return find(parts).or(() -> isOutside && isDown(parts) ? Optional.of(assumed(parts)) : Optional.empty());
    }

    private Found assumed(List<Name> parts) {
        int last = parts.size() - 1;
        return new Found(
                new TableName(
                        catalog.resolveSource(parts.get(0).text()),
                        Name.joined(parts.subList(1, last)).text(),
                        parts.get(last).text()),
                parts.size());
    }

    private Optional<Found> find(List<Name> parts) {
        for (int count = parts.size(); count > 1 && !isDown(parts); count--) {
            Optional<TableName> table = catalog.findTable(parts.subList(0, count));
            if (table.isPresent()) {
                return Optional.of(new Found(table.get(), count));
            }
        }
        return Optional.empty();
    }

    private boolean isDown(List<Name> parts) {
        return parts.get(0)
                .pick(catalog.sourceNames())
                .filter(source -> !answering.computeIfAbsent(source, this::answers))
                .isPresent();
    }

    private boolean answers(String source) {
        try {
            catalog.tables(source);
            return true;
        } catch (WeftException down) {
            catalog.work().cancellation().check();
            return false;
        }
    }
}
