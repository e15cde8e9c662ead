package dev.weft.mediator.sql.syntax;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Types what stands before {@code OVER}: a function that only windows have, or an aggregate. */
final class WindowFunctions {
    private static final Map<String, SqlAggFunction> RANKS = Map.of(
            "row_number", SqlStdOperatorTable.ROW_NUMBER,
            "rank", SqlStdOperatorTable.RANK,
            "dense_rank", SqlStdOperatorTable.DENSE_RANK,
            "percent_rank", SqlStdOperatorTable.PERCENT_RANK,
            "cume_dist", SqlStdOperatorTable.CUME_DIST);
    private static final Map<String, SqlAggFunction> WITH_ARGUMENTS = Map.of(
            "ntile", SqlStdOperatorTable.NTILE,
            "lag", SqlStdOperatorTable.LAG,
            "lead", SqlStdOperatorTable.LEAD,
            "first_value", SqlStdOperatorTable.FIRST_VALUE,
            "last_value", SqlStdOperatorTable.LAST_VALUE,
            "nth_value", SqlStdOperatorTable.NTH_VALUE);

    record Call(SqlAggFunction operator, List<RexNode> arguments, RelDataType type) {}

    private WindowFunctions() {}

    static boolean exists(String name) {
        return RANKS.containsKey(name) || WITH_ARGUMENTS.containsKey(name);
    }

    static Call call(String name, List<RexNode> given) {
        if (!exists(name) || (RANKS.containsKey(name) && given.isEmpty())) {
            SqlAggFunction operator = exists(name) ? requireNonNull(RANKS.get(name)) : Aggregates.named(name);
            return new Call(operator, given, Types.nullable(Literals.REX.deriveReturnType(operator, given)));
        }
        int fewest = name.equals("nth_value") ? 2 : 1;
        int most = name.equals("lag") || name.equals("lead") ? 3 : fewest;
        SqlAggFunction operator = WITH_ARGUMENTS.get(name);
        if (operator == null || given.size() < fewest || given.size() > most) {
            throw new WeftException(ErrorCode.INVALID_QUERY, name + " does not take " + given.size() + " arguments.");
        }
        List<RexNode> arguments = new ArrayList<>(given);
        List<RexNode> values =
                Casts.toCommonType(name, given.size() == 3 ? List.of(given.get(0), given.get(2)) : given.subList(0, 1));
        arguments.set(0, name.equals("ntile") ? Expressions.cast(given.get(0), DataType.INTEGER) : values.get(0));
        if (given.size() > 1) {
            arguments.set(1, Expressions.cast(given.get(1), DataType.INTEGER));
        }
        if (given.size() > 2) {
            arguments.set(2, values.get(1));
        }
        return new Call(operator, arguments, Types.nullable(arguments.get(0).getType()));
    }
}
