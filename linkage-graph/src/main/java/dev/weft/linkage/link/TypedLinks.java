package dev.weft.linkage.link;

import dev.weft.adapters.data.ColumnName;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Finds the links that need a semantic type: to a key that is spelt differently, and from addresses to their blocks. */
final class TypedLinks {
    private static final int CANDIDATES_PER_COLUMN = 8;
    private static final int LINKS_PER_COLUMN = 3;
    private static final int MOST_BLOCK_LISTS = 32;
    private static final double LEAST_SAME = 0.3;

    /** A list of blocks may well cover one country, and a log the world. */
    private static final double LEAST_INSIDE = 0.05;

    /** Ranges that hold an address more often than this are something other than a list of blocks. */
    private static final int MOST_BLOCKS_PER_ADDRESS = 4;

    /** Gives a link's overlap: the earlier one if its tables are unchanged, else the one that it has measured. */
    interface Memory {
        Optional<Overlap> overlap(LinkKind kind, Ends ends, Supplier<Optional<Overlap>> measure);
    }

    private final List<TypedColumn> columns;
    private final FormIndex keys;
    private final List<Blocks> blocks;
    private final TypedMeter meter;
    private final Memory memory;
    private final Joined joined;

    TypedLinks(
            Collection<TableProfile> tables, TypeLibrary library, List<Link> plain, TypedMeter meter, Memory memory) {
        this.columns =
                tables.stream().flatMap(table -> TypedColumn.of(table, library)).toList();
        this.keys = new FormIndex(columns);
        this.blocks = tables.stream()
                .sorted(Comparator.comparingLong(TableProfile::rows).reversed())
                .flatMap(Blocks::of)
                .sorted(Comparator.comparingInt(list -> list.columns().size()))
                .limit(MOST_BLOCK_LISTS)
                .toList();
        this.meter = meter;
        this.memory = memory;
        this.joined = new Joined(plain);
    }

    List<Link> find() {
        List<Link> found = new ArrayList<>();
        for (TypedColumn column : columns) {
            keys.lookUp(column).stream()
                    .limit(CANDIDATES_PER_COLUMN)
                    .forEach(key -> same(column, key).ifPresent(found::add));
            if (column.holdsAddresses()) {
                blocks.forEach(list -> memberOf(column, list).ifPresent(found::add));
            }
        }
        found.sort(Comparator.comparingDouble(Link::score).reversed());
        List<Link> kept = new ArrayList<>();
        Set<Object> pairs = new HashSet<>();
        Map<ColumnName, Integer> perColumn = new HashMap<>();
        for (Link link : found) {
            ColumnName from =
                    new ColumnName(link.fromTable(), link.fromColumns().get(0));
            // Two keys that lie in each other are one link, and so are two spellings of a table's blocks.
            Object pair = link.kind() == LinkKind.SAME
                    ? Set.of(
                            from,
                            new ColumnName(link.toTable(), link.toColumns().get(0)))
                    : List.of(from, link.toTable());
            if (pairs.add(pair) && perColumn.merge(from, 1, Integer::sum) <= LINKS_PER_COLUMN) {
                kept.add(link);
            }
        }
        return kept;
    }

    private Optional<Link> same(TypedColumn column, TypedColumn key) {
        Ends ends = column.to(key.table(), List.of(key.column().name()));
        if (joined.otherwise(ends)) {
            return Optional.empty();
        }
        return memory.overlap(LinkKind.SAME, ends, () -> meter.same(column, key))
                .filter(overlap -> overlap.inclusion() >= LEAST_SAME && joined.gainsFrom(ends, overlap))
                .map(overlap -> link(
                        LinkKind.SAME,
                        ends,
                        overlap,
                        "match by their normal forms as " + column.type().family()));
    }

    private Optional<Link> memberOf(TypedColumn column, Blocks list) {
        if (list.table().name().equals(column.table().name())) {
            return Optional.empty();
        }
        Ends ends = column.to(list.table(), list.columns());
        Supplier<Optional<Overlap>> measure =
                () -> meter.areRanges(list) && !isEndOfRange(column) ? meter.memberOf(column, list) : Optional.empty();
        return memory.overlap(LinkKind.MEMBER_OF, ends, measure)
                .filter(overlap -> overlap.inclusion() >= LEAST_INSIDE
                        && overlap.joinedRows() <= MOST_BLOCKS_PER_ADDRESS * overlap.matchedRows())
                .map(overlap -> link(
                        LinkKind.MEMBER_OF,
                        ends,
                        overlap,
                        "hold an IP address in one of these blocks"
                                + (overlap.multipliesRows() ? "; some lie in several" : "")));
    }

    private boolean isEndOfRange(TypedColumn column) {
        return Blocks.of(column.table())
                .filter(list -> list.columns().contains(column.column().name()))
                .anyMatch(list -> meter.areRanges(list)
                        && meter.memberOf(column, list)
                                .filter(own -> own.joinedRows() <= MOST_BLOCKS_PER_ADDRESS * own.matchedRows())
                                .isPresent());
    }

    /** Values of one type hardly match by chance, so the score starts at a half. */
    private static Link link(LinkKind kind, Ends ends, Overlap overlap, String how) {
        String why = String.format(Locale.ROOT, "%,d of %,d rows %s", overlap.matchedRows(), overlap.rows(), how);
        return ends.link(kind, 0.5 + 0.49 * overlap.inclusion(), overlap, why);
    }
}
