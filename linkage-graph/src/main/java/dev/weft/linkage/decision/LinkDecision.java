package dev.weft.linkage.decision;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.Respelling;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A user's word that some columns refer to others, or that the two have nothing to do with each other. */
public record LinkDecision(
        boolean holds, TableName fromTable, List<String> fromColumns, TableName toTable, List<String> toColumns) {
    /** Whether this is about the columns that a link pairs up. */
    public boolean isOn(Link link) {
        return pairs().equals(pairs(link));
    }

    boolean leavesSameColumns(Link link) {
        return link.fromTable().equals(fromTable)
                && Set.copyOf(link.fromColumns()).equals(Set.copyOf(fromColumns));
    }

    /** The same decision, on tables and columns as they are spelt now. */
    public LinkDecision spelt(UnaryOperator<TableName> tables, Function<TableName, List<String>> columns) {
        TableName from = tables.apply(fromTable);
        TableName to = tables.apply(toTable);
        return new LinkDecision(
                holds,
                from,
                Respelling.names(fromColumns, columns.apply(from)),
                to,
                Respelling.names(toColumns, columns.apply(to)));
    }

    boolean touches(TableName table) {
        return fromTable.equals(table) || toTable.equals(table);
    }

    /** The columns that meet, without their order or direction. */
    Set<Set<ColumnName>> pairs() {
        return pairs(fromTable, fromColumns, toTable, toColumns);
    }

    static Set<Set<ColumnName>> pairs(Link link) {
        return pairs(link.fromTable(), link.fromColumns(), link.toTable(), link.toColumns());
    }

    /** One column meets both ends of a range. */
    private static Set<Set<ColumnName>> pairs(TableName from, List<String> columns, TableName to, List<String> key) {
        return IntStream.range(0, columns.isEmpty() ? 0 : key.size())
                .mapToObj(at -> Set.copyOf(List.of(
                        new ColumnName(from, columns.get(Math.min(at, columns.size() - 1))),
                        new ColumnName(to, key.get(at)))))
                .collect(Collectors.toSet());
    }

    @Override
    public String toString() {
        return fromTable + "." + String.join(",", fromColumns) + " to " + toTable + "." + String.join(",", toColumns);
    }
}
