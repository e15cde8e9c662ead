package dev.weft.cleaning.fuse;

import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import dev.weft.cleaning.algebra.Windows;
import dev.weft.cleaning.operator.CleaningOperator;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Rows that only ever gain fields, so that an expression on them stays valid. Fields that do not depend on each other
 * are worked out in one projection, in which the engine runs all windows with the same partition in one pass.
 */
final class Sheet {
    private final boolean isTraced;
    private final RelBuilder b;
    private final List<RexNode> pending = new ArrayList<>();
    private final List<Integer> depths = new ArrayList<>();
    private RelNode rows;

    /** @param isTraced whether lineage will follow the plan */
    Sheet(RelNode rows, boolean isTraced) {
        this.rows = rows;
        this.isTraced = isTraced;
        this.b = Plans.on(rows);
    }

    boolean isTraced() {
        return isTraced;
    }

    /** A field that only steers the choice, so that the cells behind it are no sources of the result. */
    RexNode note(RexNode term) {
        return field(isTraced ? CleaningOperator.untraced(term) : term);
    }

    RexNode field(RexNode term) {
        if (term instanceof RexInputRef) {
            return term;
        }
        if (!pending.contains(term)) {
            depths.add(1
                    + RelOptUtil.InputFinder.bits(term).asList().stream()
                            .mapToInt(read -> read < width() ? 0 : depths.get(read - width()))
                            .max()
                            .orElse(0));
            pending.add(term);
        }
        return new RexInputRef(width() + pending.indexOf(term), term.getType());
    }

    /** An aggregate over all the rows that are equal in some fields. */
    RelBuilder.OverCall over(String aggregate, RexNode argument, List<RexNode> partition) {
        return b.aggregateCall(Aggregates.named(aggregate), argument)
                .over()
                .partitionBy(partition)
                .rowsUnbounded();
    }

    /** The {@link #note} of an aggregate {@link #over} a partition. */
    RexNode across(String aggregate, RexNode argument, List<RexNode> partition) {
        return note(over(aggregate, argument, partition).toRex());
    }

    /** The values of a partition as an array, in no order and each once. */
    RexNode distinct(RexNode value, List<RexNode> partition) {
        return note(Windows.across(
                partition, b.aggregateCall(Aggregates.named("array_agg"), value).distinct()));
    }

    /** Each row's place in its partition, from 1. */
    RexNode number(List<RexNode> partition, List<RexNode> order) {
        return note(Windows.rowNumber(b, partition, order));
    }

    /** The value of the partition's first row. Lineage leads to that row's cell alone. */
    RexNode first(RexNode value, List<RexNode> partition, RexNode order) {
        return field(b.aggregateCall(SqlStdOperatorTable.FIRST_VALUE, value)
                .over()
                .partitionBy(partition)
                .orderBy(order)
                .rowsTo(b.currentRow())
                .toRex());
    }

    /** Repeats each row for the elements of arrays, which are read side by side, and returns the elements. */
    List<RexNode> unnest(List<RexNode> arrays) {
        List<Integer> fields = arrays.stream()
                .map(array -> ((RexInputRef) field(array)).getIndex())
                .toList();
        rows = new Unnest(plan(), fields);
        return Plans.on(rows).fields().subList(width() - arrays.size(), width());
    }

    void filter(RexNode condition) {
        RexNode holds = note(condition);
        rows = LogicalFilter.create(plan(), holds);
    }

    RelNode plan() {
        int first = width();
        for (int depth = 1; depths.contains(depth); depth++) {
            List<RexNode> known = Plans.on(rows).fields();
            List<RexNode> terms = new ArrayList<>(known.subList(0, first));
            for (int at = 0; at < pending.size(); at++) {
                if (depths.get(at) > depth) {
                    terms.add(Literals.integer(0));
                } else {
                    terms.add(depths.get(at) == depth ? pending.get(at) : known.get(first + at));
                }
            }
            rows = Plans.project(rows, terms);
        }
        pending.clear();
        depths.clear();
        return rows;
    }

    private int width() {
        return rows.getRowType().getFieldCount();
    }
}
