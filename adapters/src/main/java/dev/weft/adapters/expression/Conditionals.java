package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.MANY;
import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Logic, and the expressions that choose among values. */
final class Conditionals {
    private static final RelDataType BOOLEAN = Types.toCalcite(DataType.BOOLEAN);

    private Conditionals() {}

    static void register(Expressions.Registry registry) {
        registry.define(1, MANY, logic(SqlStdOperatorTable.AND), "and");
        registry.define(1, MANY, logic(SqlStdOperatorTable.OR), "or");
        registry.define(1, 1, logic(SqlStdOperatorTable.NOT), "not");
        registry.define(1, 1, logic(SqlStdOperatorTable.IS_TRUE), "is true");
        registry.define(1, 1, logic(SqlStdOperatorTable.IS_FALSE), "is false");
        registry.define(1, 1, (name, x) -> Literals.REX.makeCall(SqlStdOperatorTable.IS_NULL, x), "is null");
        registry.define(1, 1, (name, x) -> Literals.REX.makeCall(SqlStdOperatorTable.IS_NOT_NULL, x), "is not null");
        registry.define(3, MANY, Conditionals::choice, "case");
        registry.define(1, MANY, Conditionals::coalesce, "coalesce");
        registry.define(2, 2, Conditionals::nullIf, "nullif");
        registry.define(1, MANY, Conditionals::extreme, "greatest", "least");
        registry.define(1, MANY, Conditionals::countNulls, "num_nulls", "num_nonnulls");
    }

    private static Expressions.Definition logic(SqlOperator operator) {
        return (name, operands) -> {
            List<RexNode> conditions =
                    operands.stream().map(Conditionals::condition).toList();
            if (!(operator instanceof SqlBinaryOperator)) {
                return Literals.REX.makeCall(BOOLEAN, operator, conditions);
            }
            return conditions.size() == 1
                    ? conditions.get(0)
                    : Literals.REX.makeCall(BOOLEAN, operator, RexUtil.flatten(conditions, operator));
        };
    }

    private static RexNode condition(RexNode value) {
        if (!Types.isUntyped(value.getType()) && !Types.same(value.getType(), BOOLEAN)) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "A condition must be true or false, and this is of type " + Types.name(value.getType()) + ".");
        }
        return Casts.cast(value, BOOLEAN);
    }

    /** {@code case(condition, value, condition, value..., otherwise)}. */
    private static RexNode choice(String name, List<RexNode> operands) {
        List<RexNode> values = new ArrayList<>();
        for (int i = 1; i < operands.size(); i += 2) {
            values.add(operands.get(i));
        }
        values.add(operands.get(operands.size() - 1));
        values = Casts.toCommonType("CASE", values);
        List<RexNode> converted = new ArrayList<>();
        for (int i = 0; i < values.size() - 1; i++) {
            converted.add(condition(operands.get(2 * i)));
            converted.add(values.get(i));
        }
        converted.add(values.get(values.size() - 1));
        return Literals.REX.makeCall(Types.nullable(values.get(0).getType()), SqlStdOperatorTable.CASE, converted);
    }

    private static RexNode coalesce(String name, List<RexNode> operands) {
        List<RexNode> values = Casts.toCommonType(name, operands);
        return values.size() == 1
                ? values.get(0)
                : Literals.REX.makeCall(Types.nullable(values.get(0).getType()), SqlStdOperatorTable.COALESCE, values);
    }

    private static RexNode nullIf(String name, List<RexNode> operands) {
        RexNode value = Types.isUntyped(operands.get(0).getType())
                ? Casts.toCommonType(name, operands).get(0)
                : operands.get(0);
        RexNode equal = call("=", value, operands.get(1));
        return Function.call("null_when", Types.nullable(value.getType()), List.of(value, equal));
    }

    private static RexNode extreme(String name, List<RexNode> operands) {
        List<RexNode> values =
                Casts.toCommonType(name, operands.stream().map(Keys::order).toList());
        return Function.call(name, Types.nullable(values.get(0).getType()), values);
    }

    private static RexNode countNulls(String name, List<RexNode> operands) {
        return operands.stream()
                .map(each -> Expressions.cast(
                        call(name.equals("num_nulls") ? "is null" : "is not null", each), DataType.INTEGER))
                .reduce((left, right) -> call("+", left, right))
                .orElseThrow();
    }
}
