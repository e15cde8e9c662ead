package dev.weft.adapters.sqlite;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.FilteredScan;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.SqlWriter;
import dev.weft.adapters.sql.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * A plan as SQLite's SQL.
 *
 * @param tested the columns that its filter compares
 * @param exact false if it may give more rows than the plan does
 */
record Select(String sql, List<StoredColumn> outputs, List<StoredColumn> tested, boolean exact) {
    /** SQLite refuses an expression that is 1,000 deep, and each AND or OR of a chain makes it deeper. */
    private static final int DEEPEST = 400;

    /** Empty if SQLite can do nothing of the plan's filter. */
    static Optional<Select> of(FilteredScan scan, TableShape shape) {
        TableName table = scan.table().name();
        Dialect dialect = new SqliteDialect(shape.ordersByCodePoint());
        List<RexNode> pushed = new ArrayList<>();
        List<StoredColumn> tested = new ArrayList<>();
        for (RexNode condition : scan.conditions()) {
            List<StoredColumn> used = RelOptUtil.InputFinder.bits(condition).asList().stream()
                    .map(index -> shape.stored(table, scan.table().columns().get(index)))
                    .toList();
            if (used.stream().allMatch(StoredColumn::comparable)
                    && pushed.size() + depth(condition) <= DEEPEST
                    && !hasSubQuery(condition)
                    && isWritable(scan, condition, dialect)) {
                pushed.add(condition);
                tested.addAll(used);
            }
        }
        if (pushed.isEmpty() && !scan.conditions().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Select(
                SqlWriter.write(scan.planWith(pushed), dialect),
                scan.columns().stream()
                        .map(column -> shape.stored(table, column))
                        .toList(),
                tested,
                pushed.size() == scan.conditions().size()));
    }

    private static boolean hasSubQuery(RexNode node) {
        return node instanceof RexCall call
                && (call.getOperator() instanceof SubQuery
                        || call.getOperands().stream().anyMatch(Select::hasSubQuery));
    }

    private static int depth(RexNode node) {
        if (!(node instanceof RexCall call)) {
            return 0;
        }
        int own = call.isA(SqlKind.AND) || call.isA(SqlKind.OR) ? call.operandCount() : 1;
        return own + call.getOperands().stream().mapToInt(Select::depth).max().orElse(0);
    }

    private static boolean isWritable(FilteredScan scan, RexNode condition, Dialect dialect) {
        try {
            SqlWriter.write(scan.planWith(List.of(condition)), dialect);
            return true;
        } catch (Untranslatable e) {
            return false;
        }
    }
}
