package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.scrub.Formulas.TRUE;
import static dev.weft.cleaning.scrub.Formulas.identity;
import static dev.weft.cleaning.scrub.Formulas.over;
import static dev.weft.cleaning.scrub.Formulas.real;
import static dev.weft.cleaning.scrub.Formulas.where;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.COUNT;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MAX;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MIN;

import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Finds the most frequent value of each group. */
final class Majority {
    private Majority() {}

    /** @param votes whether a row takes part */
    static Vote.Winner of(Cells rows, List<RexNode> group, RexNode value, RexNode votes) {
        RexNode identity = identity(value);
        List<RexNode> alike = Stream.concat(group.stream(), Stream.of(identity)).toList();
        RexNode count = rows.field(where(votes, over(rows, alike, COUNT, where(votes, TRUE))));
        RexNode leads = call("=", count, rows.field(over(rows, group, MAX, count)));
        List<RexNode> found = rows.fields(List.of(
                over(rows, group, MIN, where(leads, Expressions.cast(value, Types.of(value.getType())))),
                over(rows, group, MIN, where(leads, identity)),
                call(
                        "/",
                        real(over(rows, group, MAX, count)),
                        real(call("nullif", over(rows, group, COUNT, count), Literals.integer(0)))),
                call(">", over(rows, group, COUNT, where(leads, count)), over(rows, group, MAX, count))));
        return new Vote.Winner(found.get(0), found.get(1), found.get(2), found.get(3));
    }
}
