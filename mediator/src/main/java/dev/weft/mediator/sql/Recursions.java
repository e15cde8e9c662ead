package dev.weft.mediator.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Recursion;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** Types and checks {@code WITH RECURSIVE}. As in PostgreSQL, its first part decides the types. */
final class Recursions {
    private Recursions() {}

    /** The type of a column in every round, given its type in the first part. Sums may need more digits. */
    static RelDataType widened(RelDataType first) {
        DataType type = Types.of(first);
        if (type.kind() == DataType.Kind.DECIMAL) {
            return Types.toCalcite(DataType.decimal(DataType.MAX_PRECISION, type.scale(), type.trimmed()));
        }
        return Types.isUntyped(first) ? Types.toCalcite(DataType.TEXT) : Types.nullable(first);
    }

    /** The recursion, with the fields that the validator expects of it. */
    static RelNode plan(RelNode start, RelNode step, boolean all, RelDataType result) {
        if (roundsRead(step) != 1) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "A recursive query cannot read itself in a sub-query, under an aggregate, or on the optional side of an outer join.");
        }
        List<RelDataType> types = RelOptUtil.getFieldTypeList(start.getRowType()).stream()
                .map(Recursions::widened)
                .toList();
        for (int i = 0; i < types.size(); i++) {
            checkFit(
                    result.getFieldNames().get(i),
                    types.get(i),
                    step.getRowType().getFieldList().get(i).getType());
        }
        RelNode rows = new Recursion(cast(start, types, !all), cast(step, types, !all), all);
        return Plans.on(cast(rows, RelOptUtil.getFieldTypeList(result), false))
                .rename(result.getFieldNames())
                .build();
    }

    private static void checkFit(String column, RelDataType first, RelDataType later) {
        boolean integers = Types.of(first).isInteger() && Types.of(later).isInteger();
        DataType common = Types.of(CommonType.of(List.of(first, later)).orElseThrow());
        if (!integers
                && (common.kind() != Types.of(first).kind()
                        || common.scale() != Types.of(first).scale())) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    "The column " + ColumnLabels.label(column) + " of a recursive query starts as " + Types.of(first)
                            + " and goes on as " + Types.of(later) + ". Cast both parts to one type.");
        }
    }

    private static RelNode cast(RelNode rows, List<RelDataType> types, boolean compared) {
        List<RexNode> values = new ArrayList<>();
        for (RexNode field : Plans.on(rows).fields()) {
            RexNode value = Casts.cast(field, types.get(values.size()));
            values.add(compared ? Keys.identity(value) : value);
        }
        return Plans.project(rows, values);
    }

    /** How often the plan reads the round before it, in the places where it may. */
    private static int roundsRead(RelNode node) {
        if (node instanceof Recursion.Previous) {
            return 1;
        }
        if (node instanceof Recursion
                || (node instanceof Aggregate aggregate
                        && !aggregate.getAggCallList().isEmpty())) {
            return 0;
        }
        if (node instanceof Join join) {
            return (join.getJoinType().generatesNullsOnLeft() ? 0 : roundsRead(join.getLeft()))
                    + (join.getJoinType().generatesNullsOnRight() ? 0 : roundsRead(join.getRight()));
        }
        return node.getInputs().stream().mapToInt(Recursions::roundsRead).sum();
    }
}
