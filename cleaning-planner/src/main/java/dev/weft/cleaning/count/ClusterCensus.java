package dev.weft.cleaning.count;

import static dev.weft.cleaning.algebra.Scalars.whole;
import static dev.weft.cleaning.count.CountedByEngine.CELLS;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.cluster.Unpivot;
import dev.weft.linkage.semantic.SemanticType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Has a cluster count many columns in one scan, and list in another those whose values are few enough. */
final class ClusterCensus {
    private static final int COLUMNS_PER_PLAN = 50;

    /** How many times the values of one full list may wait in memory to be asked for. */
    private static final int LISTS_AHEAD = 5;

    private record Totals(long filled, long distinct) {}

    private final PlanRunner runner;
    private final RelNode table;
    private final long rows;
    private final int most;
    private final Map<Integer, Totals> totals = new HashMap<>();
    private final Map<Integer, List<Census.Value>> lists = new HashMap<>();

    ClusterCensus(PlanRunner runner, RelNode table, long rows, int most) {
        this.runner = runner;
        this.table = table;
        this.rows = rows;
        this.most = most;
    }

    /** Columns are best asked for from left to right. */
    Census take(int column, DataType type, @Nullable SemanticType meaning) {
        if (!totals.containsKey(column)) {
            count(column);
        }
        Totals own = requireNonNull(totals.get(column));
        // The table may have grown since its rows were counted.
        long all = Math.max(rows, own.filled);
        if (own.distinct > most) {
            return new EngineCensus(runner, table, column, most).some(all, own.filled, own.distinct, type, meaning);
        }
        if (!lists.containsKey(column)) {
            list(column);
        }
        return new Census(column, all, own.filled, own.distinct, requireNonNull(lists.remove(column)));
    }

    private RelBuilder counts(Collection<Integer> columns) {
        RelBuilder b = runner.builder().push(table);
        Unpivot.counts(b, Maps.toMap(columns, column -> b.field(CELLS + column)));
        return b.filter(b.isNotNull(b.field(1)));
    }

    private void count(int first) {
        List<Integer> columns = IntStream.range(first, table.getRowType().getFieldCount() - CELLS)
                .limit(COLUMNS_PER_PLAN)
                .boxed()
                .toList();
        columns.forEach(column -> totals.put(column, new Totals(0, 0)));
        RelBuilder b = counts(columns);
        try (Rows sums = runner.run(
                b.aggregate(b.groupKey(0), b.sum(b.field(2)), b.count()).build())) {
            while (sums.next()) {
                totals.put((int) whole(sums.get(0)), new Totals(whole(sums.get(1)), whole(sums.get(2))));
            }
        }
    }

    private void list(int first) {
        lists.clear();
        long room = (long) LISTS_AHEAD * most;
        for (int column = first; totals.containsKey(column) && room >= most; column++) {
            long distinct = requireNonNull(totals.get(column)).distinct;
            if (distinct <= most) {
                lists.put(column, new ArrayList<>());
                room -= distinct;
            }
        }
        try (Rows values = runner.run(counts(lists.keySet()).build())) {
            while (values.next()) {
                requireNonNull(lists.get((int) whole(values.get(0))))
                        .add(new Census.Value(
                                String.valueOf(values.get(1)), whole(values.get(2)), whole(values.get(2))));
            }
        }
    }
}
