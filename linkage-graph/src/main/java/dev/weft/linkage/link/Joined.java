package dev.weft.linkage.link;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.alg.util.UnionFind;

/** What the foreign keys join already, so that a typed link is added only where it says something new. */
final class Joined {
    private final UnionFind<TableName> copies;
    private final Set<TableName> tables = new HashSet<>();
    private final Map<ColumnName, List<Link>> byColumn = new HashMap<>();
    private final Map<Ends, Link> byEnds = new HashMap<>();
    private final Map<List<TableName>, Set<List<String>>> keysUsed = new HashMap<>();

    Joined(List<Link> links) {
        List<Link> foreignKeys = links.stream()
                .filter(link -> link.kind() == LinkKind.FOREIGN_KEY)
                .toList();
        foreignKeys.forEach(link -> tables.addAll(List.of(link.fromTable(), link.toTable())));
        copies = new UnionFind<>(tables);
        foreignKeys.stream()
                .filter(CopyLinks::pairsRows)
                .forEach(link -> copies.union(link.fromTable(), link.toTable()));
        for (Link link : foreignKeys) {
            byEnds.put(Ends.of(link), link);
            link.fromColumns()
                    .forEach(column -> byColumn.computeIfAbsent(
                                    new ColumnName(link.fromTable(), column), unused -> new ArrayList<>())
                            .add(link));
            keysUsed.computeIfAbsent(
                            List.of(original(link.fromTable()), original(link.toTable())), unused -> new HashSet<>())
                    .add(link.toColumns());
        }
    }

    /** Whether the two tables, or copies of them, are joined on another key. The typed columns then only repeat a fact. */
    boolean otherwise(Ends ends) {
        if (byEnds.containsKey(ends) || byEnds.containsKey(ends.reversed())) {
            return false;
        }
        TableName from = original(ends.from());
        TableName to = original(ends.to());
        Set<List<String>> used = keysUsed.getOrDefault(List.of(from, to), Set.of());
        return from.equals(to)
                || (!used.isEmpty() && !used.contains(ends.key()))
                || keysUsed.containsKey(List.of(to, from));
    }

    /** Whether normal forms find rows that the column's foreign keys miss. A declared key means what it says. */
    boolean gainsFrom(Ends ends, Overlap typed) {
        Link back = byEnds.get(ends.reversed());
        return (back == null
                        || (!back.declared()
                                && typed.joinedRows() > back.overlap().joinedRows()))
                && byColumn
                        .getOrDefault(new ColumnName(ends.from(), ends.columns().get(0)), List.of())
                        .stream()
                        .noneMatch(link -> link.declared() || link.overlap().matchedRows() >= typed.matchedRows());
    }

    private TableName original(TableName table) {
        return tables.contains(table) ? copies.find(table) : table;
    }
}
