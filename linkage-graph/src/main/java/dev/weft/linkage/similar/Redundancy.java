package dev.weft.linkage.similar;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.Plurals;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table, and others that repeat or continue it.
 *
 * @param links one from the table to each of the others
 * @param profiles those of the others
 * @param sharing what is known of the rows that complements have in common, or ""
 */
public record Redundancy(
        Kind kind, TableProfile table, List<Link> links, Map<TableName, TableProfile> profiles, String sharing) {
    /** By kind, and then by the cells that the others hold. */
    public static final Comparator<Redundancy> MOST_FIRST = Comparator.comparing(Redundancy::kind)
            .thenComparingLong(group -> -group.others()
                    .mapToLong(other -> other.rows() * other.columns().size())
                    .sum())
            .thenComparing(group -> group.table().name());

    /** The rows of a larger family are not compared while the user waits. */
    private static final int MOST_COMPARED = 24;

    /** What the others are to the table. */
    public enum Kind {
        COPY,
        SUBSET,
        COMPLEMENT,
        /** They have its columns, and most of their rows recur, but none holds all rows of another. */
        OVERLAP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The table, and then the others. */
    public List<TableName> tables() {
        return Stream.concat(Stream.of(table.name()), links.stream().map(Link::toTable))
                .toList();
    }

    /** The rows of the others. */
    public long rows() {
        return others().mapToLong(TableProfile::rows).sum();
    }

    /** This group with only those copies and subsets whose link passes a test. */
    public Redundancy keeping(Predicate<Link> test) {
        List<Link> kept = links.stream()
                .filter(link -> link.kind() != LinkKind.SUBSUMES || test.test(link))
                .toList();
        return new Redundancy(kind, table, kept, profiles, sharing);
    }

    /** This group, with the shared rows of complements counted if their profiles leave that open. */
    public Redundancy compared(RowCheck check) {
        if (kind != Kind.COMPLEMENT || !sharing.isEmpty() || links.size() >= MOST_COMPARED) {
            return this;
        }
        try {
            long shared = check.sharedRows(links);
            long all = table.rows() + rows();
            String counted = shared == 0
                    ? "no row is in two of them"
                    : Plurals.grouped(shared) + " of the rows are in more than one of them";
            return new Redundancy(2 * shared > all ? Kind.OVERLAP : kind, table, links, profiles, counted);
        } catch (WeftException failure) {
            failure.rethrowIfStopped();
            return this;
        }
    }

    public String why() {
        String who = links.size() == 1
                ? links.get(0).toTable().toString()
                : "each of the " + Plurals.grouped(links.size()) + " others";
        return switch (kind) {
            case COPY ->
                who + " has the same " + Plurals.grouped(table.rows(), "row") + " as " + table.name() + renamings();
            case SUBSET ->
                "every row of " + who + " is among the " + Plurals.grouped(table.rows()) + " of " + table.name()
                        + narrowing() + renamings();
            case COMPLEMENT, OVERLAP ->
                Plurals.grouped(links.size() + 1) + " tables with the same "
                        + Plurals.grouped(table.columns().size(), "column") + " and "
                        + Plurals.grouped(table.rows() + rows(), "row")
                        + " in all; " + (sharing.isEmpty() ? "they may share some rows" : sharing);
        };
    }

    private String narrowing() {
        List<String> further = table.columns().stream()
                .map(ColumnProfile::name)
                .filter(name ->
                        links.stream().anyMatch(link -> !link.fromColumns().contains(name)))
                .toList();
        return further.isEmpty() ? "" : ", which adds " + Plurals.some(further);
    }

    private String renamings() {
        List<String> renamed = links.stream()
                .flatMap(link -> IntStream.range(0, link.toColumns().size())
                        .filter(at -> !link.toColumns()
                                .get(at)
                                .equalsIgnoreCase(link.fromColumns().get(at)))
                        .mapToObj(at -> link.fromColumns().get(at) + " as "
                                + link.toColumns().get(at)))
                .distinct()
                .toList();
        return renamed.isEmpty() ? "" : "; renamed: " + Plurals.some(renamed);
    }

    private Stream<TableProfile> others() {
        return links.stream().map(link -> Objects.requireNonNull(profiles.get(link.toTable())));
    }
}
