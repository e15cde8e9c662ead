package dev.weft.linkage.path;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a join tree says, whatever its route: which columns must be equal. Two trees of one meaning give the same rows
 * where no reference dangles.
 *
 * <p>Equality passes on, so {@code a.x = b.x AND b.x = c.x} means {@code a.x = c.x AND b.x = c.x}. And a table that is
 * not asked for adds nothing if it is met by its key and the others are tied together without it, as {@code offers} in
 * {@code lines(part, seller) -> offers(part, seller) -> parts(part)}.
 *
 * @param equal the sets of columns that are equal
 * @param typed the links that compare otherwise
 */
public record Meaning(Set<Set<ColumnName>> equal, Set<Link> typed) {
    public static Meaning of(JoinTree tree, Collection<TableName> wanted) {
        Meaning meaning = of(tree.links());
        Set<TableName> kept = new HashSet<>(tree.tables());
        for (Link link : tree.links()) {
            TableName table = link.toTable();
            if (!wanted.contains(table)
                    && kept.contains(table)
                    && !link.overlap().multipliesRows()
                    && meaning.typed.stream().noneMatch(typed -> typed.touches(table))
                    && meaning.columnsOf(table).stream().allMatch(link.toColumns()::contains)) {
                meaning = meaning.without(table);
                kept.remove(table);
            }
        }
        return meaning;
    }

    private static Meaning of(List<Link> links) {
        Map<ColumnName, Set<ColumnName>> sets = new HashMap<>();
        for (Link link : links) {
            for (int at = 0; at < link.fromColumns().size() && link.kind().isEquality(); at++) {
                Set<ColumnName> merged = new HashSet<>();
                for (ColumnName end : List.of(
                        new ColumnName(link.fromTable(), link.fromColumns().get(at)),
                        new ColumnName(link.toTable(), link.toColumns().get(at)))) {
                    merged.addAll(sets.getOrDefault(end, Set.of(end)));
                }
                merged.forEach(column -> sets.put(column, merged));
            }
        }
        return new Meaning(
                Set.copyOf(sets.values()),
                links.stream().filter(link -> !link.kind().isEquality()).collect(Collectors.toSet()));
    }

    private List<String> columnsOf(TableName table) {
        return equal.stream()
                .flatMap(Set::stream)
                .filter(column -> column.table().equals(table))
                .map(ColumnName::column)
                .toList();
    }

    private Meaning without(TableName table) {
        return new Meaning(
                equal.stream()
                        .map(set -> set.stream()
                                .filter(column -> !column.table().equals(table))
                                .collect(Collectors.toSet()))
                        .filter(set -> set.size() > 1)
                        .collect(Collectors.toSet()),
                typed);
    }
}
