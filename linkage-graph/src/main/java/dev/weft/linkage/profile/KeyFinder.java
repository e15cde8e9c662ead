package dev.weft.linkage.profile;

import com.google.common.collect.Sets;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** Tells which sets of a table's columns are keys. Every key is checked on all rows; a sample only rules some out. */
public final class KeyFinder {
    private static final int SAMPLE_ROWS = 20_000;

    private final PlanRunner runner;
    private final RelNode held;
    private final long rows;

    /** Takes all of a table's rows, which are read several times, and counts them. */
    public KeyFinder(PlanRunner runner, RelNode held) {
        this.runner = runner;
        this.held = held;
        this.rows = Counts.rows(runner, held);
    }

    public long rows() {
        return rows;
    }

    /** All sets of this many of the columns, the leftmost first. */
    public static List<ImmutableBitSet> combinations(ImmutableBitSet columns, int size) {
        return size > columns.cardinality()
                ? List.of()
                : Sets.combinations(columns.asSet(), size).stream()
                        .map(ImmutableBitSet::of)
                        .sorted()
                        .toList();
    }

    /** The candidates that are never NULL and differ in every row, in their order. */
    public List<ImmutableBitSet> keysAmong(List<ImmutableBitSet> candidates) {
        if (rows <= SAMPLE_ROWS || candidates.size() <= 1) {
            return unique(held, candidates, rows);
        }
        RelNode sample = runner.builder().push(held).limit(0, SAMPLE_ROWS).build();
        return unique(held, unique(sample, candidates, SAMPLE_ROWS), rows);
    }

    private List<ImmutableBitSet> unique(RelNode input, List<ImmutableBitSet> candidates, long inputRows) {
        if (candidates.isEmpty()) {
            return candidates;
        }
        RelBuilder builder = runner.builder();
        for (int index = 0; index < candidates.size(); index++) {
            ImmutableBitSet columns = candidates.get(index);
            builder.push(input);
            builder.filter(
                    builder.fields(columns).stream().map(builder::isNotNull).toList());
            builder.aggregate(builder.groupKey(columns));
            builder.aggregate(builder.groupKey(), builder.countStar("groups"));
            builder.project(Literals.integer(index), builder.field(0));
        }
        return runner.run(builder.union(true, candidates.size()).build()).toList().stream()
                .filter(row -> Counts.number(row.get(1)) == inputRows)
                .map(row -> (int) Counts.number(row.get(0)))
                .sorted()
                .map(candidates::get)
                .toList();
    }
}
