package dev.weft.adapters.trino.sql;

import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Comparisons of floats and arrays. In PostgreSQL NaN is the greatest number, and it and a NULL element equal themselves. */
final class TrinoComparisons {
    private TrinoComparisons() {}

    /** The template for a call that Trino's own operator would get wrong. */
    static Optional<String> template(RexCall call) {
        if (call.getOperands().isEmpty()) {
            return Optional.empty();
        }
        if (Types.of(call.getOperands().get(0).getType()).kind() == Kind.ARRAY) {
            return ofArrays(call);
        }
        return call.getOperands().stream().anyMatch(side -> isFloat(side.getType()))
                ? ofFloats(call)
                : Optional.empty();
    }

    static boolean isFloat(RelDataType type) {
        return Types.of(type).kind() == Kind.DOUBLE || Types.of(type).kind() == Kind.REAL;
    }

    private static Optional<String> ofFloats(RexCall call) {
        if (Function.is(call, Comparisons.IN)
                && call.getOperands().stream().skip(1).anyMatch(TrinoComparisons::mayBeNan)) {
            throw TrinoSql.lacks("IN that finds NaN");
        }
        if (call.getOperator().getName().startsWith("any")) {
            throw TrinoSql.lacks("ANY or ALL that finds NaN");
        }
        if (!call.isA(SqlKind.BINARY_COMPARISON)) {
            return Optional.empty();
        }
        boolean left = mayBeNan(call.getOperands().get(0));
        boolean right = mayBeNan(call.getOperands().get(1));
        return Optional.ofNullable(
                switch (call.getKind()) {
                    // Equal bits can still be the key of a hash join. Adding zero takes the sign off -0.
                    case EQUALS -> left && right ? "(to_ieee754_64($1 + 0e0) = to_ieee754_64($2 + 0e0))" : null;
                    case NOT_EQUALS -> left && right ? "(to_ieee754_64($1 + 0e0) <> to_ieee754_64($2 + 0e0))" : null;
                    case LESS_THAN -> right ? "($1 < $2 OR (is_nan($2) AND NOT is_nan($1)))" : null;
                    case LESS_THAN_OR_EQUAL -> right ? "($1 <= $2 OR (is_nan($2) AND $1 IS NOT NULL))" : null;
                    case GREATER_THAN -> left ? "($1 > $2 OR (is_nan($1) AND NOT is_nan($2)))" : null;
                    case GREATER_THAN_OR_EQUAL -> left ? "($1 >= $2 OR (is_nan($1) AND $2 IS NOT NULL))" : null;
                    default -> null;
                });
    }

    private static boolean mayBeNan(RexNode node) {
        return !Literals.isConstant(node)
                || (Literals.value(node) instanceof Number number && Double.isNaN(number.doubleValue()));
    }

    private static Optional<String> ofArrays(RexCall call) {
        if (Function.is(call, Comparisons.IN)) {
            throw TrinoSql.lacks("comparison of arrays that may hold NULL");
        }
        return call.isA(Set.of(SqlKind.EQUALS, SqlKind.NOT_EQUALS))
                ? Optional.of("CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN $1 IS "
                        + (call.isA(SqlKind.EQUALS) ? "NOT " : "") + "DISTINCT FROM $2 END")
                : Optional.empty();
    }
}
