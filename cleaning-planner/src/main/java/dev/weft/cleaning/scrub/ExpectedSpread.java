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

import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.algebra.Windows;
import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * A column's numbers or times are spread as expected: nowhere does the share of them below a value differ from the
 * expected share by more than the tolerance (the Kolmogorov-Smirnov distance). Else every value breaks the constraint.
 */
public record ExpectedSpread(int column, Shape shape, double tolerance) implements ColumnConstraint {
    /** How values are expected to be spread. */
    public sealed interface Shape {
        /** The share of values that are expected below this one. */
        RexNode shareBelow(Cells rows, RexNode value);

        OptionalDouble mean();
    }

    /** Evenly between two numbers. */
    public record Uniform(double low, double high) implements Shape {
        @Override
        public RexNode shareBelow(Cells rows, RexNode value) {
            return between(0, 1, call("/", call("-", value, real(low)), real(high - low)));
        }

        @Override
        public OptionalDouble mean() {
            return OptionalDouble.of((low + high) / 2);
        }
    }

    /** Evenly between the least and the greatest value that there is. */
    public record Even() implements Shape {
        @Override
        public RexNode shareBelow(Cells rows, RexNode value) {
            RexNode low = over(rows, List.of(), MIN, value);
            RexNode range = call("-", over(rows, List.of(), MAX, value), low);
            return rows.field(call("/", call("-", value, low), call("nullif", range, real(0))));
        }

        @Override
        public OptionalDouble mean() {
            return OptionalDouble.empty();
        }
    }

    /** A bell curve. */
    public record Normal(double centre, double deviation) implements Shape {
        /** SQL has no error function. This logistic curve is within 0.0002 of the true one. */
        @Override
        public RexNode shareBelow(Cells rows, RexNode value) {
            RexNode z = rows.field(between(-8, 8, call("/", call("-", value, real(centre)), real(deviation))));
            RexNode power = call("*", z, call("-", real(-1.5976), call("*", real(0.070566), call("*", z, z))));
            return call("/", real(1), call("+", real(1), call("exp", power)));
        }

        @Override
        public OptionalDouble mean() {
            return OptionalDouble.of(centre);
        }
    }

    private static RexNode between(double low, double high, RexNode value) {
        return call("greatest", real(low), call("least", real(high), value));
    }

    @Override
    public Judgement judge(Cells rows, RexNode scope) {
        return Judgement.of(rows.condition(violated(rows, scope)), () -> violated(rows, scope));
    }

    private RexNode violated(Cells rows, RexNode scope) {
        RelBuilder b = rows.builder();
        RexNode cell = Casts.settled(rows.values().get(column));
        RexNode value = rows.field(where(
                scope,
                real(Types.of(cell.getType()).isNumber() ? cell : call("date_part", Literals.text("epoch"), cell))));
        RexNode counts = call("is not null", value);
        RexNode expected = shape.shareBelow(rows, value);
        // Equal values take their places in any order, which leaves the greatest gap the same.
        RexNode place = rows.field(real(Windows.rowNumber(b, List.of(), List.of(b.nullsLast(value)))));
        RexNode all = rows.field(real(over(rows, List.of(), COUNT, value)));
        RexNode gap = rows.field(where(
                counts,
                call(
                        "greatest",
                        call("-", call("/", place, all), expected),
                        call("-", expected, call("/", call("-", place, real(1)), all)))));
        return and(counts, isTrue(call(">", rows.field(over(rows, List.of(), MAX, gap)), real(tolerance))));
    }
}
