package dev.weft.linkage.link;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An edge of the linkage graph, from the referring columns to the key. The two lists of columns pair up in order,
 * except that a member-of link may lead from one column to the two ends of a range.
 *
 * @param score how likely it is that the columns refer to the key, from 0 to 1; 1 if the store declares it
 * @param bridge of a match link, whose columns are those that it compares
 */
public record Link(
        LinkKind kind,
        TableName fromTable,
        List<String> fromColumns,
        TableName toTable,
        List<String> toColumns,
        boolean declared,
        double score,
        Overlap overlap,
        String why,
        @Nullable Bridge bridge) {

    /** A link that needs no bridge. */
    public Link(
            LinkKind kind,
            TableName fromTable,
            List<String> fromColumns,
            TableName toTable,
            List<String> toColumns,
            boolean declared,
            double score,
            Overlap overlap,
            String why) {
        this(kind, fromTable, fromColumns, toTable, toColumns, declared, score, overlap, why, null);
    }

    /** A link that says what is alike, and is no way to join. Between tables it lists the columns that pair up. */
    public static Link similarity(
            LinkKind kind,
            TableName fromTable,
            List<String> fromColumns,
            TableName toTable,
            List<String> toColumns,
            double score,
            String why) {
        return new Link(kind, fromTable, fromColumns, toTable, toColumns, false, score, Overlap.NONE, why);
    }

    public boolean touches(ColumnName column) {
        return (fromTable.equals(column.table()) && fromColumns.contains(column.column()))
                || (toTable.equals(column.table()) && toColumns.contains(column.column()));
    }

    public boolean touches(TableName table) {
        return fromTable.equals(table) || toTable.equals(table);
    }

    /** The table across from one that this link touches. */
    public TableName otherEnd(TableName table) {
        return fromTable.equals(table) ? toTable : fromTable;
    }

    /** Whether this is a foreign key on whose columns a typed link finds more rows. */
    public boolean isOutdoneBy(Link typed) {
        return kind == LinkKind.FOREIGN_KEY
                && typed.kind == LinkKind.SAME
                && Set.of(List.of(typed.fromTable, typed.fromColumns), List.of(typed.toTable, typed.toColumns))
                        .containsAll(List.of(List.of(fromTable, fromColumns), List.of(toTable, toColumns)));
    }

    /** The same columns and counts, judged anew. */
    public Link as(LinkKind newKind, double newScore, String newWhy) {
        return new Link(
                newKind, fromTable, fromColumns, toTable, toColumns, declared, newScore, overlap, newWhy, bridge);
    }

    /** This link as a join sees it that also takes the rows with a nearest key. */
    public Link recovering() {
        long matched = overlap.matchedRows() + overlap.nearRows();
        Overlap all = new Overlap(
                overlap.rows(),
                matched,
                overlap.values(),
                Math.max(overlap.matchedValues(), overlap.nearValues()),
                overlap.joinedRows() + overlap.nearRows(),
                overlap.nearRows(),
                overlap.nearValues());
        return with(all);
    }

    public Link with(Overlap counts) {
        return new Link(kind, fromTable, fromColumns, toTable, toColumns, declared, score, counts, why, bridge);
    }

    /** The link from its other end, with nothing counted. A similarity's reason is worded to fit either way. */
    public Link reversed() {
        return new Link(
                kind,
                toTable,
                toColumns,
                fromTable,
                fromColumns,
                declared,
                score,
                Overlap.NONE,
                why,
                bridge == null ? null : bridge.reversed());
    }
}
