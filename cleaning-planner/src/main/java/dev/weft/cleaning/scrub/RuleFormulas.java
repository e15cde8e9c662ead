package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;

/** The small expressions that constraints and repairs share. */
final class RuleFormulas {
    static final RexNode TRUE = Literals.of(true, DataType.BOOLEAN);
    static final RexNode FALSE = Literals.of(false, DataType.BOOLEAN);

    private RuleFormulas() {}

    static RexNode and(RexNode... conditions) {
        List<RexNode> needed =
                Stream.of(conditions).filter(it -> !it.isAlwaysTrue()).toList();
        return needed.isEmpty() ? TRUE : needed.stream().anyMatch(RexNode::isAlwaysFalse) ? FALSE : call("and", needed);
    }

    static RexNode any(Stream<RexNode> conditions) {
        List<RexNode> needed = conditions.filter(it -> !it.isAlwaysFalse()).toList();
        return needed.isEmpty() ? FALSE : call("or", needed);
    }

    static RexNode not(RexNode condition) {
        return condition.isAlwaysFalse() ? TRUE : call("not", condition);
    }

    static RexNode isTrue(RexNode condition) {
        return condition.isAlwaysTrue() ? TRUE : call("coalesce", condition, FALSE);
    }

    /** The value where a condition is true, and else NULL. It is not worked out for other rows, on which it may fail. */
    static RexNode where(RexNode condition, RexNode value) {
        return condition.isAlwaysTrue() ? value : call("case", condition, value, Literals.untypedNull());
    }

    static RexNode allPresent(List<RexNode> values) {
        return and(values.stream().map(value -> call("is not null", value)).toArray(RexNode[]::new));
    }

    static RexNode text(RexNode value) {
        return Expressions.cast(value, DataType.TEXT);
    }

    static RexNode real(RexNode value) {
        return Expressions.cast(value, DataType.DOUBLE);
    }

    static RexNode real(double value) {
        return Literals.of(value, DataType.DOUBLE);
    }

    /** A value that is the same for cells that SQL takes as equal, and that can be sorted. */
    static RexNode identity(RexNode value) {
        RexNode same = Keys.identity(value);
        DataType type = Types.of(value.getType());
        return type.kind() == Kind.JSON || type.kind() == Kind.TEXT ? text(same) : same;
    }

    static List<RexNode> identities(Cells rows, ImmutableBitSet columns) {
        return columns.asList().stream()
                .map(rows.values()::get)
                .map(RuleFormulas::identity)
                .toList();
    }

    /** An aggregate over all the rows that equal this one in the partition. */
    static RexNode over(Cells rows, List<RexNode> partition, SqlAggFunction function, RexNode... operands) {
        return rows.builder()
                .aggregateCall(function, operands)
                .over()
                .partitionBy(partition.stream()
                        .filter(it -> !Literals.isConstant(it))
                        .toList())
                .rowsUnbounded()
                .toRex();
    }

    static ImmutableBitSet columns(RexNode term) {
        return RelOptUtil.InputFinder.bits(term);
    }

    /** The failure for a rule that cannot work. */
    static WeftException refusal(String problem) {
        return new WeftException(ErrorCode.INVALID_QUERY, problem);
    }
}
