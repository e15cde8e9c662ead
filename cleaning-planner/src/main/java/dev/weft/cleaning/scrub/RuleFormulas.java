package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.TRUE;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.cleaning.algebra.Scalars;
import dev.weft.cleaning.algebra.Windows;
import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;

/** The small expressions that constraints and repairs share. */
final class RuleFormulas {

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

    static List<RexNode> identities(Cells rows, ImmutableBitSet columns) {
        return columns.asList().stream()
                .map(rows.values()::get)
                .map(Scalars::sortableIdentity)
                .toList();
    }

    /** An aggregate over all the rows that equal this one in the partition. */
    static RexNode over(Cells rows, List<RexNode> partition, SqlAggFunction function, RexNode... operands) {
        return Windows.across(
                partition.stream().filter(it -> !Literals.isConstant(it)).toList(),
                rows.builder().aggregateCall(function, operands));
    }

    static ImmutableBitSet columns(RexNode term) {
        return RelOptUtil.InputFinder.bits(term);
    }

    /** The failure for a rule that cannot work. */
    static WeftException refusal(String problem) {
        return new WeftException(ErrorCode.INVALID_QUERY, problem);
    }
}
