package dev.weft.linkage.similar;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Retrieves what is like a table or a column from its links, in no order. */
public final class Resemblances {
    /** Values that more columns than this have say nothing of a table. */
    private static final int WIDESPREAD = 50;

    /** The most links of one kind that are followed. Each group that is met costs a read of its leader's links. */
    private static final int MOST_GROUPS = 100;

    private final Kin kin;

    public Resemblances(Kin kin) {
        this.kin = kin;
    }

    public List<Resemblance> of(ColumnName column) {
        Map<ColumnName, List<Link>> found = new HashMap<>();
        for (LinkKind kind : List.of(LinkKind.SIMILAR_VALUES, LinkKind.SIMILAR_NAME)) {
            kin.of(column, kind, MOST_GROUPS)
                    .forEach(link -> found.computeIfAbsent(
                                    new ColumnName(
                                            link.toTable(), link.toColumns().get(0)),
                                    unused -> new ArrayList<>())
                            .add(link));
        }
        List<Resemblance> columns = new ArrayList<>();
        found.forEach((other, links) -> columns.add(new Resemblance.OfColumn(other.table(), other.column(), links)));
        return columns;
    }

    public List<Resemblance> of(TableProfile table) {
        Map<TableName, Link> rows = byOtherEnd(table.name(), LinkKind.SUBSUMES);
        Map<TableName, Link> structures = byOtherEnd(table.name(), LinkKind.SIMILAR_STRUCTURE);
        List<ColumnProfile> telling =
                table.columns().stream().filter(Structures::valuesTell).toList();
        Map<TableName, Map<String, Double>> shared = new HashMap<>();
        for (ColumnProfile column : telling) {
            List<Link> links = kin.of(new ColumnName(table.name(), column.name()), LinkKind.SIMILAR_VALUES, WIDESPREAD)
                    .toList();
            boolean byChance = links.size() >= WIDESPREAD || SimilarValues.isCounted(column);
            for (Link link : links) {
                if (!byChance || structures.containsKey(link.toTable())) {
                    shared.computeIfAbsent(link.toTable(), unused -> new LinkedHashMap<>())
                            .merge(column.name(), link.score(), Math::max);
                }
            }
        }
        Set<TableName> others = new TreeSet<>();
        Stream.of(rows, structures, shared).forEach(found -> others.addAll(found.keySet()));
        others.remove(table.name());
        List<Resemblance> tables = new ArrayList<>();
        for (TableName other : others) {
            Map<String, Double> columns = shared.getOrDefault(other, Map.of());
            tables.add(new Resemblance.OfTable(
                    other,
                    Optional.ofNullable(rows.get(other)),
                    Optional.ofNullable(structures.get(other)),
                    List.copyOf(columns.keySet()),
                    columns.values().stream()
                            .mapToDouble(score -> score / telling.size())
                            .sum()));
        }
        return tables;
    }

    private Map<TableName, Link> byOtherEnd(TableName table, LinkKind kind) {
        Map<TableName, Link> links = new HashMap<>();
        kin.of(table, kind, MOST_GROUPS).forEach(link -> links.put(link.otherEnd(table), link));
        return links;
    }
}
