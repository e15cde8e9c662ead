package dev.weft.linkage.link;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Candidate.Ends;
import dev.weft.linkage.link.candidate.Targets;
import dev.weft.linkage.link.name.Name;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.TableProfile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Mends the links between copies of a table. Every unique column of one lies in its namesake in the other, so names and
 * phone numbers look like foreign keys. Where the identifier pairs the same rows as they do, it is the link.
 */
final class Copies {
    private static final double NEARLY_ALL = 0.9;

    private final Map<TableName, TableProfile> tables;
    private final OverlapMeter meter;
    private final Map<Ends, Link> unchanged;

    /** Takes the earlier links whose tables have not changed. */
    Copies(Map<TableName, TableProfile> tables, OverlapMeter meter, Map<Ends, Link> unchanged) {
        this.tables = tables;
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
                            changed(
                                    link,
                                    LinkKind.INCLUSION,
                                    link.score() * Inclusion.LIKELY,
                                    "the tables are copies, joined by "
                                            + id.fromColumns().get(0)));
                    Ends back = new Ends(id.toTable(), id.toColumns(), id.fromTable(), id.fromColumns());
                    if (Stream.of(Ends.of(id), back)
                            .map(mended::get)
                            .noneMatch(known -> known != null && known.kind() == LinkKind.FOREIGN_KEY)) {
                        mended.put(Ends.of(id), id);
                    }
                });
            }
        }
        return List.copyOf(mended.values());
    }

    private Optional<Link> byIdentifier(Link link) {
        TableProfile from = Objects.requireNonNull(tables.get(link.fromTable()));
        TableProfile to = Objects.requireNonNull(tables.get(link.toTable()));
        return identifier(from)
                .filter(id -> !link.fromColumns().contains(id.name()))
                .flatMap(id -> identifier(to)
                        .filter(key -> key.name().equalsIgnoreCase(id.name()) && Targets.areComparable(id, key))
                        .flatMap(key -> confirmed(link, new Candidate(from, List.of(id), to, List.of(key)))));
    }

    /** Exports get renumbered, so equal identifiers must be seen to belong to equal rows. */
    private Optional<Link> confirmed(Link link, Candidate ids) {
        Ends ends = ids.ends();
        Link before = unchanged.get(Ends.of(link));
        if (before != null && before.kind() == LinkKind.FOREIGN_KEY) {
            return Optional.empty();
        }
        Candidate both = new Candidate(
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
                .map(overlap -> new Link(
                        LinkKind.FOREIGN_KEY,
                        ends.from(),
                        ends.columns(),
                        ends.to(),
                        ends.key(),
                        false,
                        link.score(),
                        overlap,
                        String.format(
                                Locale.ROOT,
                                "%,d of %,d rows match; the tables are copies",
                                overlap.matchedRows(),
                                overlap.rows())));
    }

    private static Optional<ColumnProfile> identifier(TableProfile table) {
        return table.columns().stream()
                .filter(column -> !column.name().equals("_id") && column.typing() == null)
                .filter(column -> column.role() == Role.IDENTIFIER
                        || Name.of(column.name()).isReference())
                .filter(column -> (double) column.distinct() >= NEARLY_ALL * (double) table.rows())
                .findFirst();
    }

    private static Link changed(Link link, LinkKind kind, double score, String remark) {
        return new Link(
                kind,
                link.fromTable(),
                link.fromColumns(),
                link.toTable(),
                link.toColumns(),
                false,
                score,
                link.overlap(),
                link.why() + "; " + remark);
    }
}
