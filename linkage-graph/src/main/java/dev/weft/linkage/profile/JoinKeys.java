package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.util.ImmutableBitSet;

/** Chooses the keys of a table that other tables might refer to. */
final class JoinKeys {
    private static final int MOST_PARTS = 4;
    private static final int COLUMNS_TRIED = 6;
    private static final int MOST_COMPOUND_KEYS = 3;

    private final ValueCounter table;
    private final List<ColumnProfile> columns;

    JoinKeys(ValueCounter table, List<ColumnProfile> columns) {
        this.table = table;
        this.columns = columns;
    }

    List<List<String>> find(List<String> declared) {
        Set<List<String>> keys = new LinkedHashSet<>();
        if (!declared.isEmpty()) {
            keys.add(declared);
        }
        List<ColumnProfile> unique =
                columns.stream().filter(ColumnProfile::isUnique).toList();
        unique.forEach(column -> keys.add(List.of(column.name())));
        // A document's own _id says nothing of how other tables refer to it.
        boolean identified = declared.size() > 1
                || unique.stream()
                        .filter(column -> !column.isDocumentId())
                        .anyMatch(column -> isIdentifier(column) || declared.contains(column.name()));
        if (!identified && table.rows() > 1) {
            for (ImmutableBitSet key : compoundKeys()) {
                keys.add(key.asList().stream().map(at -> columns.get(at).name()).toList());
            }
        }
        return List.copyOf(keys);
    }

    /** The first column is where keys usually stand, so less of a hint is enough there: {@code orderkey}. */
    private boolean isIdentifier(ColumnProfile unique) {
        return unique.role() == Role.IDENTIFIER
                || (unique.equals(columns.get(0))
                        && unique.type().isInteger()
                        && Names.words(unique.name()).stream()
                                .anyMatch(word -> word.endsWith("key") || word.endsWith("id")));
    }

    /** The smallest keys among the leftmost columns that could be part of one. */
    private List<ImmutableBitSet> compoundKeys() {
        ImmutableBitSet parts = ImmutableBitSet.of(IntStream.range(0, columns.size())
                .filter(at -> canBePart(columns.get(at)))
                .limit(COLUMNS_TRIED)
                .toArray());
        List<ImmutableBitSet> found = new ArrayList<>();
        for (int size = 2; size <= MOST_PARTS && found.size() < MOST_COMPOUND_KEYS; size++) {
            List<ImmutableBitSet> candidates = KeyFinder.combinations(parts, size).stream()
                    .filter(set -> hasRoom(set) && found.stream().noneMatch(set::contains))
                    .toList();
            table.keysAmong(candidates).limit(MOST_COMPOUND_KEYS - found.size()).forEach(found::add);
        }
        return found;
    }

    private static boolean canBePart(ColumnProfile column) {
        DataType type = column.valueType();
        boolean discrete = type.isInteger()
                || type.isTemporal()
                || column.role() == Role.IDENTIFIER
                || (type.kind() == DataType.Kind.TEXT && column.role() != Role.FREE_TEXT);
        return discrete && column.nulls() == 0 && column.distinct() > 1 && !column.isUnique();
    }

    private boolean hasRoom(ImmutableBitSet set) {
        double combinations = 1;
        for (int at : set) {
            combinations *= (double) columns.get(at).distinct();
        }
        return combinations >= (double) table.rows();
    }
}
