package dev.weft.linkage.similar;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.link.Overlap;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Retrieves the columns that one join could add to a table, in no order. */
public final class Extensions {
    /** With this share of its values in a namesake, a column is the same one. */
    private static final double SAME_COLUMN = 0.5;

    /** Values that more columns than this have are no key of one thing. */
    private static final int MOST_PARTNERS = 20;

    private final TableProfile table;
    private final Function<TableName, TableProfile> profiles;
    private final List<Link> links;
    private final Kin kin;

    /** Takes what gives a table's links, in and out. */
    public Extensions(
            TableProfile table, Function<TableName, TableProfile> profiles, Function<TableName, List<Link>> links) {
        this.table = table;
        this.profiles = profiles;
        this.links = links.apply(table.name());
        this.kin = new Kin(links);
    }

    public List<Extension> find() {
        List<Link> joins = new ArrayList<>();
        Set<TableName> joined = new HashSet<>(Set.of(table.name()));
        for (Link link : links) {
            if (link.kind().joins()
                    && link.kind() != LinkKind.INCLUSION
                    && !link.fromTable().equals(link.toTable())
                    && links.stream().noneMatch(link::isOutdoneBy)) {
                joins.add(link);
                joined.add(link.otherEnd(table.name()));
            }
        }
        // Where nothing surer leads to a table, values that are no counters may still pair its rows.
        for (Link link : links) {
            if (link.kind() == LinkKind.INCLUSION && tells(link) && joined.add(link.otherEnd(table.name()))) {
                joins.add(link);
            }
        }
        for (ColumnProfile column : table.columns()) {
            if (isLabel(column)) {
                kin.of(new ColumnName(table.name(), column.name()), LinkKind.SIMILAR_VALUES, MOST_PARTNERS)
                        .limit(MOST_PARTNERS)
                        .filter(link -> isKey(partner(link)) && joined.add(link.toTable()))
                        .forEach(link -> joins.add(estimated(link, column)));
            }
        }
        return joins.stream().flatMap(link -> through(link).stream()).toList();
    }

    private boolean tells(Link link) {
        return profiles.apply(link.fromTable()).columnsNamed(link.fromColumns()).stream()
                .anyMatch(Extensions::isLabel);
    }

    private static boolean isLabel(ColumnProfile column) {
        return Structures.valuesTell(column) && !SimilarValues.isCounted(column);
    }

    private static boolean isKey(ColumnProfile column) {
        return isLabel(column) && column.distinct() == column.values();
    }

    private ColumnProfile partner(Link link) {
        return profiles.apply(link.toTable()).columnsNamed(link.toColumns()).get(0);
    }

    /** A link by similar values as a join. Its rows are counted from the sketches. */
    private Link estimated(Link link, ColumnProfile column) {
        SetSketch own = column.sketch();
        SetSketch key = partner(link).sketch();
        long rows = 0;
        long matched = 0;
        for (int at = 0; at < own.size() && own.hashAt(at) <= key.limit(); at++) {
            rows += own.rowsAt(at);
            matched += key.rowsOf(own.hashAt(at)) > 0 ? own.rowsAt(at) : 0;
        }
        long found = rows == 0 ? 0 : Math.round((double) column.values() * (double) matched / (double) rows);
        return link.as(link.kind(), link.score() / 2, link.why())
                .with(new Overlap(column.values(), found, column.distinct(), 0, found));
    }

    private List<Extension> through(Link link) {
        boolean refers = link.fromTable().equals(table.name());
        TableProfile other = profiles.apply(link.otherEnd(table.name()));
        List<String> own = refers ? link.fromColumns() : link.toColumns();
        List<String> theirs = refers ? link.toColumns() : link.fromColumns();
        Overlap overlap = link.overlap();
        if (overlap.matchedRows() == 0 || table.rows() == 0) {
            return List.of();
        }
        double rows = (double) table.rows();
        // A key that has duplicates has more rows matched than values.
        double matched = refers
                ? (double) overlap.matchedRows()
                : Math.min(
                        rows,
                        (double) overlap.matchedValues()
                                * (double) overlap.joinedRows()
                                / (double) overlap.matchedRows());
        double growth = Math.max(1, (rows - matched + (double) overlap.joinedRows()) / rows);
        String on =
                table.name().table() + "." + names(own) + " to " + other.name().table() + "." + names(theirs);
        Set<String> repeated = new HashSet<>(link.kind() == LinkKind.MEMBER_OF ? List.of() : theirs);
        kin.of(table.name(), LinkKind.SUBSUMES, MOST_PARTNERS)
                .filter(copy -> copy.touches(other.name()))
                .forEach(copy ->
                        repeated.addAll(copy.fromTable().equals(other.name()) ? copy.fromColumns() : copy.toColumns()));
        return IntStream.range(0, other.columns().size())
                .filter(at -> !repeated.contains(other.columns().get(at).name()))
                .filter(at -> other.columns().get(at).values() > 0
                        && !has(other, other.columns().get(at)))
                .mapToObj(at -> {
                    ColumnProfile column = other.columns().get(at);
                    return new Extension(
                            new ColumnName(other.name(), column.name()),
                            link,
                            on,
                            matched / rows,
                            (double) column.values() / (double) other.rows(),
                            growth,
                            column.distinct() > 1 && column.role() != Role.IDENTIFIER,
                            at);
                })
                .toList();
    }

    private static String names(List<String> columns) {
        return columns.size() == 1 ? columns.get(0) : "(" + String.join(", ", columns) + ")";
    }

    /** A genre's name is not a track's, so a name alone does not say that the table has a column. Its values must. */
    private boolean has(TableProfile other, ColumnProfile column) {
        String name = SimilarNames.key(column.name());
        String qualified = SimilarNames.key(other.name().table()) + name;
        return table.columns().stream().anyMatch(own -> {
            String ownName = SimilarNames.key(own.name());
            if (ownName.equals(name) || ownName.equals(qualified)) {
                return own.values() > 0 && shareValues(own, other, column);
            }
            return isLabel(own)
                    && own.distinct() == column.distinct()
                    && Shared.of(own.sketch(), column.sketch()).share() == 1;
        });
    }

    private boolean shareValues(ColumnProfile own, TableProfile other, ColumnProfile column) {
        SetSketch smaller = (own.distinct() <= column.distinct() ? own : column).sketch();
        SetSketch larger = (own.distinct() <= column.distinct() ? column : own).sketch();
        if (SimilarValues.sketchesTell(smaller, larger)) {
            return Shared.of(smaller, larger).share() >= SAME_COLUMN;
        }
        return kin.of(new ColumnName(table.name(), own.name()), LinkKind.SIMILAR_VALUES, MOST_PARTNERS)
                .anyMatch(link -> link.touches(new ColumnName(other.name(), column.name())));
    }
}
