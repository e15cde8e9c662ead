package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.scrub.RuleFormulas.refusal;
import static dev.weft.cleaning.scrub.RuleFormulas.where;

import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Cells;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Shifts all of a column's numbers by one amount, so that their mean is the expected one. */
public record BiasCorrection(int column, double mean) implements Repair {
    /** It mends the column as a whole, which says little of any one cell. */
    private static final double CONFIDENCE = 0.5;

    public static BiasCorrection of(Constraint constraint) {
        if (constraint instanceof ExpectedSpread spread && spread.shape().mean().isPresent()) {
            return new BiasCorrection(spread.column(), spread.shape().mean().getAsDouble());
        }
        if (constraint instanceof Total total && total.measure() == Total.Measure.AVG) {
            return new BiasCorrection(total.column(), total.expected().doubleValue());
        }
        throw refusal(
                "CORRECT_BIAS needs an expected mean: that of UNIFORM(low, high), NORMAL(mean, deviation) or AGGREGATE avg(column).");
    }

    @Override
    public ImmutableBitSet writes() {
        return ImmutableBitSet.of(column);
    }

    @Override
    public RexNode apply(Attempt attempt) {
        Cells rows = attempt.rows();
        RexNode value = Casts.settled(rows.values().get(column));
        RexNode actual = rows.field(Total.measured(rows, Total.Measure.AVG, where(attempt.scope(), value)));
        RexNode shifted = call("+", real(value), call("-", real(mean), actual));
        rows.set(column, attempt.open(), Expressions.cast(shifted, Types.of(value.getType())), real(CONFIDENCE));
        return FALSE;
    }
}
