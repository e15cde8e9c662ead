package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.isTrue;
import static dev.weft.cleaning.scrub.RuleFormulas.over;
import static dev.weft.cleaning.scrub.RuleFormulas.where;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.COUNT;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MAX;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MIN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUM;

import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Literals;
import dev.weft.cleaning.layer.Cells;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;

/** An aggregate of a column is near a number. If it is not, every value that went into it breaks the constraint. */
public record Total(Measure measure, int column, BigDecimal expected, BigDecimal tolerance)
        implements ColumnConstraint {
    /** The aggregates. */
    public enum Measure {
        SUM,
        AVG,
        MIN,
        MAX,
        COUNT
    }

    @Override
    public Judgement judge(Cells rows, RexNode scope) {
        Supplier<RexNode> violated = () -> {
            RexNode value = rows.values().get(column);
            RexNode actual = rows.field(
                    measured(rows, measure, where(scope, measure == Measure.COUNT ? value : Casts.settled(value))));
            RexNode error = call("abs", call("-", actual, Literals.decimal(expected)));
            return and(scope, call("is not null", value), isTrue(call(">", error, Literals.decimal(tolerance))));
        };
        return Judgement.of(rows.condition(violated.get()), violated);
    }

    /** Over the whole table. */
    static RexNode measured(Cells rows, Measure measure, RexNode value) {
        return switch (measure) {
            case SUM -> over(rows, List.of(), SUM, value);
            case AVG ->
                call(
                        "/",
                        real(over(rows, List.of(), SUM, value)),
                        real(call("nullif", over(rows, List.of(), COUNT, value), Literals.integer(0))));
            case MIN -> over(rows, List.of(), MIN, value);
            case MAX -> over(rows, List.of(), MAX, value);
            case COUNT -> over(rows, List.of(), COUNT, value);
        };
    }
}
