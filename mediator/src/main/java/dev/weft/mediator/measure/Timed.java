package dev.weft.mediator.measure;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.Util;

/**
 * A plan with the rows and columns of another, and perhaps more columns after them.
 *
 * @param scores the timeliness of each cell that was asked about, as an expression on the plan
 */
record Timed(RelNode plan, List<RexNode> scores) {
    static Timed endingInScore(RelNode plan) {
        return new Timed(plan, List.of(Util.last(Plans.on(plan).fields())));
    }

    /** Projects columns with just the names and types of the original's, on which operators above rely, then more. */
    static RelNode shaped(RelNode input, RelNode original, List<RexNode> columns, List<RexNode> more) {
        RelDataTypeFactory.Builder row =
                Types.FACTORY.builder().addAll(original.getRowType().getFieldList());
        List<RexNode> values = new ArrayList<>();
        for (int at = 0; at < columns.size(); at++) {
            values.add(Literals.REX.makeCast(row.getFieldType(at), columns.get(at)));
        }
        more.forEach(value -> row.add("timeliness", value.getType()));
        values.addAll(more);
        return LogicalProject.create(input, List.of(), values, row.uniquify().build(), Set.of());
    }

    RexNode least() {
        List<RexNode> distinct = scores.stream().distinct().toList();
        return distinct.isEmpty()
                ? Literals.of(null, DataType.DOUBLE)
                : distinct.size() == 1 ? distinct.get(0) : call("least", distinct);
    }

    /** The original's columns, followed by their timeliness. */
    RelNode scored(RelNode original) {
        List<RexNode> columns =
                Plans.on(plan).fields().subList(0, original.getRowType().getFieldCount());
        return shaped(plan, original, columns, List.of(least()));
    }

    /** Projects the original's columns, followed by those that the scores read. */
    Timed shownAs(RelNode original, List<RexNode> columns) {
        List<Integer> read = RelOptUtil.InputFinder.bits(scores, null).asList();
        RelNode shown = shaped(plan, original, columns, Plans.on(plan).fields(read));
        return new Timed(
                shown,
                new RexShuttle() {
                    @Override
                    public RexNode visitInputRef(RexInputRef field) {
                        return RexInputRef.of(columns.size() + read.indexOf(field.getIndex()), shown.getRowType());
                    }
                }.apply(scores));
    }

    /** The same, for a plan that has some carried columns in the midst of the original's. */
    Timed without(RelNode original, int first, int count) {
        List<RexNode> columns = new ArrayList<>(Plans.on(plan).fields());
        columns.subList(first, first + count).clear();
        return shownAs(original, columns.subList(0, original.getRowType().getFieldCount()));
    }
}
