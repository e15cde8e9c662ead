package dev.weft.adapters.sqlite;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.FilteredScan;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.SqlWriter;
import dev.weft.adapters.sql.Untranslatable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * A plan as SQLite's SQL.
 *
 * @param tested the columns that it compares
 * @param exact false if it may give more rows than the plan does
 */
record SqliteSelect(String sql, List<StoredColumn> outputs, List<StoredColumn> tested, boolean exact) {
    /** SQLite refuses an expression that is 1,000 deep, and each AND or OR of a chain makes it deeper. */
    private static final int DEEPEST = 400;

    private static final StoredColumn COUNT = new StoredColumn(new Column("", DataType.BIGINT, ""), true);

    /** Empty if SQLite cannot do the plan, nor narrow down its filter. */
    static Optional<SqliteSelect> of(RelNode plan, TableShape shape) {
        Optional<FilteredScan> scan = FilteredScan.of(plan);
        if (scan.isPresent()) {
            return of(scan.get(), shape);
        }
        try {
            List<StoredColumn> tested = new ArrayList<>();
            List<StoredColumn> outputs = columns(plan, shape, tested);
            return Optional.of(new SqliteSelect(
                    SqlWriter.write(plan, new SqliteDialect(shape.ordersByCodePoint())), outputs, tested, true));
        } catch (Untranslatable e) {
            return Optional.empty();
        }
    }

    /** How a node's columns are stored. Those that it relies on are added to {@code tested}, and must be comparable. */
    private static List<StoredColumn> columns(RelNode node, TableShape shape, List<StoredColumn> tested) {
        if (node.getInputs().size() != 1) {
            TableSchema table = SourceTable.of(node)
                    .orElseThrow(() -> new Untranslatable(node.getRelTypeName()))
                    .schema();
            return table.columns().stream()
                    .map(column -> shape.stored(table.name(), column))
                    .toList();
        }
        List<StoredColumn> input = columns(node.getInput(0), shape, tested);
        List<StoredColumn> outputs = input;
        Collection<Integer> compared = List.of();
        if (node instanceof Project project && project.isMapping()) {
            outputs = project.getProjects().stream()
                    .map(column -> input.get(((RexInputRef) column).getIndex()))
                    .toList();
        } else if (node instanceof Filter filter
                && depth(filter.getCondition()) <= DEEPEST
                && !SubQuery.occursIn(filter.getCondition())) {
            compared = RelOptUtil.InputFinder.bits(filter.getCondition()).asList();
        } else if (node instanceof Sort sort && sort.fetch != null) {
            compared = sort.getCollation().getKeys();
        } else if (node instanceof Aggregate aggregate
                && aggregate.getGroupType() == Aggregate.Group.SIMPLE
                && aggregate.getRowType().getFieldCount() > 0) {
            compared = RelOptUtil.getAllFields(aggregate);
            outputs = Stream.concat(
                            aggregate.getGroupSet().asList().stream().map(input::get),
                            aggregate.getAggCallList().stream().map(call -> result(call, input)))
                    .toList();
        } else {
            throw new Untranslatable(node.getRelTypeName());
        }
        for (int index : compared) {
            if (!input.get(index).comparable()) {
                throw new Untranslatable(input.get(index).column().name());
            }
            tested.add(input.get(index));
        }
        return outputs;
    }

    /** A sum is not among them: SQLite adds decimals as doubles, and fails where integers pass 64 bits. */
    private static StoredColumn result(AggregateCall call, List<StoredColumn> input) {
        return switch (call.getAggregation().getKind()) {
            case COUNT -> COUNT;
            case MIN, MAX -> input.get(call.getArgList().get(0));
            default -> throw new Untranslatable(call.toString());
        };
    }

    /** The table's columns, as they were when this was written, that its answer depends on. */
    List<StoredColumn> reliedOn() {
        return Stream.concat(outputs.stream(), tested.stream())
                .filter(column -> !column.equals(COUNT))
                .toList();
    }

    private static Optional<SqliteSelect> of(FilteredScan scan, TableShape shape) {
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
                    && !SubQuery.occursIn(condition)
                    && isWritable(scan, condition, dialect)) {
                pushed.add(condition);
                tested.addAll(used);
            }
        }
        if (pushed.isEmpty() && !scan.conditions().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new SqliteSelect(
                SqlWriter.write(scan.planWith(pushed), dialect),
                scan.columns().stream()
                        .map(column -> shape.stored(table, column))
                        .toList(),
                tested,
                pushed.size() == scan.conditions().size()));
    }

    private static int depth(RexNode node) {
        if (!(node instanceof RexCall call)) {
            return 0;
        }
        int own = call.isA(SqlKind.AND) || call.isA(SqlKind.OR) ? call.operandCount() : 1;
        return own
                + call.getOperands().stream()
                        .mapToInt(SqliteSelect::depth)
                        .max()
                        .orElse(0);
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
