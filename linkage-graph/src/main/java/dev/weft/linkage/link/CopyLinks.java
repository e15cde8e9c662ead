package dev.weft.linkage.link;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.candidate.Series;
import dev.weft.linkage.link.candidate.Targets;
import dev.weft.linkage.link.name.NameWords;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.TableProfile;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Mends the links between copies of a table. Every unique column of one lies in its namesake in the other, so names and
 * phone numbers look like foreign keys. Where the identifier pairs the same rows as they do, it is the link.
 */
final class CopyLinks {
    private static final double NEARLY_ALL = 0.9;
    private static final int TELLING_ROWS = 10;

    private final Map<TableName, TableProfile> tables;
    private final Series series;
    private final OverlapMeter meter;
    private final Map<Ends, Link> unchanged;

    /** Takes the earlier links whose tables have not changed. */
    CopyLinks(Map<TableName, TableProfile> tables, Series series, OverlapMeter meter, Map<Ends, Link> unchanged) {
        this.tables = tables;
        this.series = series;
        this.meter = meter;
        this.unchanged = unchanged;
    }

    /** Whether a link joins two tables row to row, on columns of one name. */
    static boolean pairsRows(Link link) {
        return link.fromColumns().size() == 1
                && !link.fromTable().equals(link.toTable())
                && link.fromColumns().get(0).equalsIgnoreCase(link.toColumns().get(0))
                && (double) link.overlap().values()
                        >= NEARLY_ALL * (double) link.overlap().rows();
    }

    List<Link> mend(List<Link> links) {
        Map<Ends, Link> mended = new LinkedHashMap<>();
        links.forEach(link -> mended.put(Ends.of(link), link));
        for (Link link : links) {
            if (link.kind() == LinkKind.FOREIGN_KEY && !link.declared() && pairsRows(link)) {
                byIdentifier(link).ifPresent(id -> {
                    mended.put(
                            Ends.of(link),
                            link.as(
                                    LinkKind.INCLUSION,
                                    link.score() * Inclusion.LIKELY,
                                    link.why() + "; the tables are copies, joined by "
                                            + id.fromColumns().get(0)));
                    add(id, mended);
                });
            }
        }
        joinDoubted(links, mended);
        return List.copyOf(mended.values());
    }

    /** Among several copies, each makes the links to the others look less likely, so that none may have been chosen. */
    private void joinDoubted(List<Link> links, Map<Ends, Link> mended) {
        Set<Set<TableName>> joined = new HashSet<>();
        Set<ColumnName> referring = new HashSet<>();
        for (Link link : mended.values()) {
            if (link.kind() == LinkKind.FOREIGN_KEY) {
                joined.add(tablesOf(link));
                link.fromColumns().forEach(column -> referring.add(new ColumnName(link.fromTable(), column)));
            }
        }
        for (Link link : links) {
            ColumnName column =
                    new ColumnName(link.fromTable(), link.fromColumns().get(0));
            if (listsTheSame(link)
                    && !series.areSiblings(link.fromTable(), link.toTable())
                    && !referring.contains(column)
                    && joined.add(tablesOf(link))) {
                add(
                        byIdentifier(link)
                                .orElseGet(() -> link.as(
                                        LinkKind.FOREIGN_KEY,
                                        Inclusion.LIKELY,
                                        link.overlap().inWords() + "; the tables list the same things")),
                        mended);
            }
        }
    }

    private static Set<TableName> tablesOf(Link link) {
        return Set.copyOf(List.of(link.fromTable(), link.toTable()));
    }

    /** Whether two columns of one name hold nearly the same texts, each once. */
    private boolean listsTheSame(Link link) {
        TableProfile to = Objects.requireNonNull(tables.get(link.toTable()));
        return pairsRows(link)
                && to.columnsNamed(link.toColumns()).get(0).valueType().kind() == DataType.Kind.TEXT
                && (double) link.overlap().matchedValues() >= Math.max(TELLING_ROWS, NEARLY_ALL * (double) to.rows());
    }

    private static void add(Link id, Map<Ends, Link> links) {
        if (!isLinked(Ends.of(id), links)) {
            links.put(Ends.of(id), id);
        }
    }

    /** Whether a foreign key joins these ends, in either direction. */
    private static boolean isLinked(Ends ends, Map<Ends, Link> links) {
        return Stream.of(ends, ends.reversed())
                .map(links::get)
                .anyMatch(known -> known != null && known.kind() == LinkKind.FOREIGN_KEY);
    }

    private Optional<Link> byIdentifier(Link link) {
        TableProfile from = Objects.requireNonNull(tables.get(link.fromTable()));
        TableProfile to = Objects.requireNonNull(tables.get(link.toTable()));
        return identifier(from)
                .filter(id -> !link.fromColumns().contains(id.name()))
                .flatMap(id -> identifier(to)
                        .filter(key -> key.name().equalsIgnoreCase(id.name()) && Targets.areComparable(id, key))
                        .flatMap(key -> confirmed(link, new PossibleReference(from, List.of(id), to, List.of(key)))));
    }

    /** Exports get renumbered, so equal identifiers must be seen to belong to equal rows. */
    private Optional<Link> confirmed(Link link, PossibleReference ids) {
        Ends ends = ids.ends();
        Link before = unchanged.get(Ends.of(link));
        if (before != null && !isLinked(ends, unchanged)) {
            return Optional.empty();
        }
        PossibleReference both = new PossibleReference(
                ids.from(),
                        ids.from()
                                .columnsNamed(List.of(
                                        ends.columns().get(0),
                                        link.fromColumns().get(0))),
                ids.to(),
                        ids.to()
                                .columnsNamed(List.of(
                                        ends.key().get(0), link.toColumns().get(0))));
        Optional<Overlap> known = before == null
                ? Optional.empty()
                : Optional.ofNullable(unchanged.get(ends)).map(Link::overlap);
        return known.or(() -> meter.measure(both)
                        .filter(pairs -> (double) pairs.matchedRows()
                                >= NEARLY_ALL * (double) link.overlap().matchedRows())
                        .flatMap(pairs -> meter.measure(ids)))
                .map(overlap -> ends.link(
                        LinkKind.FOREIGN_KEY,
                        Math.max(link.score(), Inclusion.LIKELY),
                        overlap,
                        String.format(
                                Locale.ROOT,
                                "%,d of %,d rows match; the tables are copies",
                                overlap.matchedRows(),
                                overlap.rows())));
    }

    private static Optional<ColumnProfile> identifier(TableProfile table) {
        return table.ownColumns()
                .filter(column -> column.typing() == null)
                .filter(column -> column.role() == Role.IDENTIFIER
                        || NameWords.of(column.name()).isReference())
                .filter(column -> (double) column.distinct() >= NEARLY_ALL * (double) table.rows())
                .findFirst();
    }
}
