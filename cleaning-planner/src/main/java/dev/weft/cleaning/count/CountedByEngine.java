package dev.weft.cleaning.count;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.integer;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.semantic.SemanticType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** A table that the engine counts. Java sees samples, bounded lists of values, and a stream of the rows in question. */
final class CountedByEngine implements Counting {
    private static final int FEWEST_SAMPLED_ROWS = 2_000;
    private static final int MOST_SAMPLED_ROWS = 20_000;

    /** The number of fields before a row's cells. */
    static final int CELLS = 2;

    private final PlanRunner runner;
    private final RelNode rows;
    private final RelNode own;
    private final Map<RelNode, ClusterCensus> censuses = new HashMap<>();
    private final long count;
    private final List<DataType> types;
    private final Limits limits;
    private final long sampledRows;
    private @Nullable CodedRows sample;

    /** Takes the rows, and the same with at least the table's own texts, which may cost less to read. */
    CountedByEngine(PlanRunner runner, RelNode rows, RelNode own, long count, List<DataType> types, Limits limits) {
        this.runner = runner;
        this.rows = rows;
        this.own = own;
        this.count = count;
        this.types = types;
        this.limits = limits;
        this.sampledRows = Math.max(FEWEST_SAMPLED_ROWS, Math.min(MOST_SAMPLED_ROWS, limits.cells() / types.size()));
    }

    @Override
    public Census census(int column, @Nullable SemanticType type) {
        if (!runner.isRemote(own)) {
            return new EngineCensus(runner, rows, column, limits.values()).take(count, types.get(column), type);
        }
        return censuses.computeIfAbsent(
                        CELLS + column < own.getRowType().getFieldCount() ? own : rows,
                        table -> new ClusterCensus(runner, table, count, limits.values()))
                .take(column, types.get(column), type);
    }

    @Override
    public CodedRows sample() {
        if (sample == null) {
            RelBuilder b = runner.builder().push(rows);
            RexNode identity = call("concat", b.field(0), b.field(1));
            sample = read(b.filter(oneIn(count / sampledRows, identity)));
        }
        return sample;
    }

    /** Where groups are small, a sample of rows would hardly ever hold two of one, so whole groups are drawn. */
    @Override
    public CodedRows repeating(Census column) {
        if (column.distinct() <= sampledRows / 4 || count < 2 * sampledRows) {
            return sample();
        }
        long wanted = sampledRows / 4;
        int field = CELLS + column.column();
        RelBuilder b = runner.builder().push(own).push(own);
        b.project(b.field(field)).filter(oneIn(column.repeats() / wanted, b.field(0)));
        b.aggregate(b.groupKey(0), b.count());
        b.filter(call(">", b.field(1), integer(1)), call("<=", b.field(1), integer(wanted)));
        return read(b.semiJoin(b.equals(b.field(2, 0, field), b.field(2, 1, 0))));
    }

    /** Picks by content, so that the same rows are drawn every time. */
    static RexNode oneIn(long many, RexNode value) {
        return call("=", call("%", call("hash", value), integer(Math.max(1, many))), integer(0));
    }

    private CodedRows read(RelBuilder b) {
        CodedRows grid = new CodedRows(b.fields().size() - CELLS);
        try (Rows read = runner.run(
                b.sortLimit(0, 4 * sampledRows, List.of(b.field(0), b.field(1))).build())) {
            while (read.next()) {
                grid.add(read);
            }
        }
        return grid;
    }

    @Override
    public Cases cases(List<Set<@Nullable String>> doubted, List<Pair> pairs) {
        return runner.isRemote(own)
                ? new ClusterCases(runner, rows, own, doubted, pairs)
                : new EngineCases(runner, rows, doubted, pairs);
    }
}
