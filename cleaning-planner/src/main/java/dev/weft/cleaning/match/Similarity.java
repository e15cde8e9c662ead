package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.real;

import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A criterion that is written by hand. The expressions are on the left row's columns followed by the right row's.
 *
 * @param score a number, which must reach the threshold
 * @param condition what must be true as well
 * @param aliases what the statement calls the two rows
 */
public record Similarity(RexNode score, double threshold, RexNode condition, List<String> aliases)
        implements Criterion {
    @Override
    public ImmutableBitSet fields() {
        return RelOptUtil.InputFinder.bits(List.of(score, condition), null);
    }

    RexNode isReachedBy(RexNode value) {
        return call(">=", value, real(threshold));
    }
}
