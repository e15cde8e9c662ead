package dev.weft.mediator.sql;

import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.sql.syntax.ParsedQuery;
import dev.weft.mediator.sql.syntax.ParsedQuery.TableReference;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Rewrites references to columns into the two forms that Calcite knows, {@code column} and {@code alias.column}. A
 * user may also put the source before a table, and write a nested field with plain dots.
 */
final class ColumnReferences {
    private ColumnReferences() {}

    static void shorten(ParsedQuery query, Collection<String> storedColumns) {
        separateAliases(query.tables());
        List<String> declared =
                query.columnAliases().stream().map(SqlIdentifier::getSimple).toList();
        Set<String> dotted = Stream.concat(storedColumns.stream(), declared.stream())
                .filter(name -> name.contains("."))
                .collect(Collectors.toSet());
        for (SqlIdentifier column : query.columns()) {
            if (column.names.size() > 1) {
                List<Name> parts = withAlias(parts(column), query.tables());
                int from = query.tableAliases().stream()
                                .anyMatch(alias -> parts.get(0).matches(alias.getSimple()))
                        ? 1
                        : 0;
                Name field = Name.joined(parts.subList(from, parts.size()));
                boolean nested = !field.among(dotted).isEmpty() || (parts.size() > 2 && !column.isStar());
                rename(column, nested ? (from == 1 ? List.of(parts.get(0), field) : List.of(field)) : parts);
            }
        }
    }

    static List<Name> parts(SqlIdentifier identifier) {
        return IntStream.range(0, identifier.names.size())
                .mapToObj(i -> new Name(identifier.names.get(i), identifier.isComponentQuoted(i)))
                .toList();
    }

    /** Two tables of one name from different sources may share a clause. They then go by their whole names. */
    private static void separateAliases(List<TableReference> tables) {
        Map<List<Object>, List<TableReference>> byAlias = tables.stream()
                .filter(table -> !table.renamed())
                .collect(Collectors.groupingBy(table ->
                        List.of(table.clause(), table.alias().getSimple().toLowerCase(Locale.ROOT))));
        byAlias.values().stream()
                .filter(namesakes -> namesakes.size() > 1)
                .flatMap(List::stream)
                .forEach(table -> rename(table.alias(), List.of(Name.joined(parts(table.name())))));
    }

    private static List<Name> withAlias(List<Name> column, List<TableReference> tables) {
        for (TableReference table : tables) {
            List<String> name = table.name().names;
            if (!table.renamed()
                    && name.size() > 1
                    && column.size() > name.size()
                    && IntStream.range(0, name.size())
                            .allMatch(i -> column.get(i).matches(name.get(i)))) {
                return Stream.concat(
                                Stream.of(new Name(table.alias().getSimple(), false)),
                                column.stream().skip(name.size()))
                        .toList();
            }
        }
        return column;
    }

    static void rename(SqlIdentifier identifier, List<Name> parts) {
        SqlParserPos position = identifier.getParserPosition();
        identifier.setNames(
                parts.stream().map(Name::text).toList(),
                parts.stream().map(part -> position.withQuoting(part.quoted())).toList());
    }
}
