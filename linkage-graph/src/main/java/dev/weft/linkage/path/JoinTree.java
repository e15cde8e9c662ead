package dev.weft.linkage.path;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tables and the links that join them, each table once.
 *
 * @param links link {@code i} joins table {@code i + 1} to an earlier one
 */
public record JoinTree(List<TableName> tables, List<Link> links) {
    static JoinTree of(TableName table) {
        return new JoinTree(List.of(table), List.of());
    }

    /** This tree with the table at the link's other end. */
    JoinTree with(Link link) {
        TableName added = tables.contains(link.fromTable()) ? link.toTable() : link.fromTable();
        return new JoinTree(
                Stream.concat(tables.stream(), Stream.of(added)).toList(),
                Stream.concat(links.stream(), Stream.of(link)).toList());
    }

    /** The referring rows that only a join by nearest keys keeps. */
    public long nearRows() {
        return links.stream().mapToLong(link -> link.overlap().nearRows()).sum();
    }

    /** This tree with the counts of a join by nearest keys. */
    public JoinTree recovering() {
        return new JoinTree(tables, links.stream().map(Link::recovering).toList());
    }

    /**
     * The number of tables, not asked for, between others that none of them refers to, as visits between pets and clinics. The result has
     * a row for each of theirs, and so tells of those events more than of the tables at its ends.
     */
    public long junctions(Collection<TableName> wanted) {
        return tables.stream()
                .filter(table -> !wanted.contains(table))
                .filter(table -> links.stream().noneMatch(link -> link.toTable().equals(table)))
                .filter(table -> links.stream()
                                .filter(link -> link.fromTable().equals(table)
                                        && link.overlap().isManyToOne())
                                .count()
                        > 1)
                .count();
    }
}
