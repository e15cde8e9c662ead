package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds a table's keys. Every key is checked on all rows; a sample only rules candidates out. */
final class KeyFinder {
    private static final int MOST_PARTS = 4;
    private static final int COLUMNS_TRIED = 6;
    private static final int MOST_COMPOUND_KEYS = 3;
    private static final int SAMPLE_ROWS = 20_000;

    private final PlanRunner runner;
    private final RelNode held;
    private final long rows;
    private final List<ColumnProfile> columns;

    KeyFinder(PlanRunner runner, RelNode held, long rows, List<ColumnProfile> columns) {
        this.runner = runner;
        this.held = held;
        this.rows = rows;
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
                        .filter(column -> !column.name().equals("_id"))
                        .anyMatch(column ->
                                column.semanticType() == SemanticType.IDENTIFIER || declared.contains(column.name()));
        if (!identified && rows > 1) {
            for (ImmutableBitSet key : compoundKeys()) {
                keys.add(key.asList().stream().map(at -> columns.get(at).name()).toList());
            }
        }
        return List.copyOf(keys);
    }

    /** The smallest keys among the leftmost columns that could be part of one. */
    private List<ImmutableBitSet> compoundKeys() {
        ImmutableBitSet parts = ImmutableBitSet.of(IntStream.range(0, columns.size())
                .filter(at -> canBePart(columns.get(at)))
                .limit(COLUMNS_TRIED)
                .toArray());
        List<ImmutableBitSet> found = new ArrayList<>();
        for (int size = 2; size <= MOST_PARTS && found.size() < MOST_COMPOUND_KEYS; size++) {
            List<ImmutableBitSet> candidates = new ArrayList<>();
            for (ImmutableBitSet set : parts.powerSet()) {
                if (set.cardinality() == size && hasRoom(set) && found.stream().noneMatch(set::contains)) {
                    candidates.add(set);
                }
            }
            candidates.sort(null);
            if (rows > SAMPLE_ROWS) {
                candidates =
                        unique(runner.builder().push(held).limit(0, SAMPLE_ROWS).build(), candidates, SAMPLE_ROWS);
            }
            found.addAll(unique(held, candidates, rows));
        }
        return found.subList(0, Math.min(found.size(), MOST_COMPOUND_KEYS));
    }

    private static boolean canBePart(ColumnProfile column) {
        DataType type = column.valueType();
        boolean discrete = type.isInteger()
                || type.isTemporal()
                || column.semanticType() == SemanticType.IDENTIFIER
                || (type.kind() == DataType.Kind.TEXT && column.semanticType() != SemanticType.FREE_TEXT);
        return discrete && column.nulls() == 0 && column.distinct() > 1 && !column.isUnique();
    }

    private boolean hasRoom(ImmutableBitSet set) {
        double combinations = 1;
        for (int at : set) {
            combinations *= (double) columns.get(at).distinct();
        }
        return combinations >= (double) rows;
    }

    private List<ImmutableBitSet> unique(RelNode input, List<ImmutableBitSet> candidates, long inputRows) {
        if (candidates.isEmpty()) {
            return candidates;
        }
        RelBuilder builder = runner.builder();
        for (int index = 0; index < candidates.size(); index++) {
            builder.push(input).aggregate(builder.groupKey(candidates.get(index)));
            builder.aggregate(builder.groupKey(), builder.countStar("groups"));
            builder.project(Literals.integer(index), builder.field(0));
        }
        return runner.run(builder.union(true, candidates.size()).build()).toList().stream()
                .filter(row -> Profiler.count(row.get(1)) == inputRows)
                .map(row -> (int) Profiler.count(row.get(0)))
                .sorted()
                .map(candidates::get)
                .toList();
    }
}
