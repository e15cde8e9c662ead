package dev.weft.adapters.expression;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.wording.Plurals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperandCountRange;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlOperandCountRanges;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** PostgreSQL's aggregates by name. Calcite's own operator stands for one wherever Calcite has it. */
public final class Aggregates {
    private static final RelDataType DOUBLE = Types.toCalcite(DataType.DOUBLE);
    private static final Map<String, Aggregate> BY_NAME = new HashMap<>();

    /** What an aggregate takes in one place. */
    private enum Takes {
        ANYTHING,
        ORDERED,
        SUMMABLE,
        INTEGER,
        NUMBER,
        DOUBLE,
        DOUBLE_OR_INTERVAL,
        FRACTION,
        BOOLEAN,
        TEXT
    }

    private record Aggregate(SqlAggFunction operator, List<Takes> takes) {}

    static {
        define("count", SqlStdOperatorTable.COUNT, Takes.ANYTHING);
        define("sum", SqlStdOperatorTable.SUM, Takes.SUMMABLE);
        define("avg", SqlStdOperatorTable.AVG, Takes.SUMMABLE);
        define("min", SqlStdOperatorTable.MIN, Takes.ORDERED);
        define("max", SqlStdOperatorTable.MAX, Takes.ORDERED);
        define("stddev", SqlStdOperatorTable.STDDEV_SAMP, Takes.NUMBER);
        define("stddev_samp", SqlStdOperatorTable.STDDEV_SAMP, Takes.NUMBER);
        define("stddev_pop", SqlStdOperatorTable.STDDEV_POP, Takes.NUMBER);
        define("variance", SqlStdOperatorTable.VAR_SAMP, Takes.NUMBER);
        define("var_samp", SqlStdOperatorTable.VAR_SAMP, Takes.NUMBER);
        define("var_pop", SqlStdOperatorTable.VAR_POP, Takes.NUMBER);
        define("mode", type -> type, Takes.ORDERED);
        define("any_value", type -> type, Takes.ANYTHING);
        define("median", type -> DOUBLE, Takes.DOUBLE);
        define("percentile_cont", type -> type, Takes.DOUBLE_OR_INTERVAL, Takes.FRACTION);
        define("percentile_disc", type -> type, Takes.ORDERED, Takes.FRACTION);
        define("bool_and", type -> type, Takes.BOOLEAN);
        define("bool_or", type -> type, Takes.BOOLEAN);
        define("every", named("bool_and"), Takes.BOOLEAN);
        define("string_agg", type -> type, Takes.TEXT, Takes.TEXT);
        define("array_agg", type -> Types.toCalcite(DataType.arrayOf(Types.of(type))), Takes.ANYTHING);
        define("bit_and", type -> type, Takes.INTEGER);
        define("bit_or", type -> type, Takes.INTEGER);
        for (String name : List.of("corr", "covar_pop", "covar_samp", "regr_slope", "regr_intercept", "regr_r2")) {
            define(name, type -> DOUBLE, Takes.DOUBLE, Takes.DOUBLE);
        }
    }

    private Aggregates() {}

    private static void define(String name, SqlAggFunction operator, Takes... takes) {
        BY_NAME.put(name, new Aggregate(operator, List.of(takes)));
    }

    private static void define(String name, UnaryOperator<RelDataType> result, Takes... takes) {
        define(name, new NamedAggregate(name, result), takes);
    }

    public static boolean exists(String name) {
        return BY_NAME.containsKey(name);
    }

    public static SqlAggFunction named(String name) {
        return requireNonNull(BY_NAME.get(name), name).operator();
    }

    /** Refuses a call with the wrong number of arguments. */
    public static void checkCount(String name, int arguments) {
        int wanted = requireNonNull(BY_NAME.get(name), name).takes().size();
        if (arguments != wanted) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY, name + " takes " + Plurals.count(wanted, "argument") + ".");
        }
    }

    /** One argument of an aggregate, converted to what the aggregate takes in that place. */
    public static RexNode argument(String name, int place, RexNode given) {
        Takes takes = requireNonNull(BY_NAME.get(name), name).takes().get(place);
        RexNode value = takes == Takes.ANYTHING || takes == Takes.TEXT ? given : Keys.order(given);
        DataType type = Expressions.typeOf(value);
        boolean untyped = Types.isUntyped(value.getType());
        boolean fits = switch (takes) {
            case ANYTHING, ORDERED -> true;
            case SUMMABLE, DOUBLE_OR_INTERVAL -> type.isNumber() || type.kind() == Kind.INTERVAL;
            case NUMBER, DOUBLE, FRACTION -> type.isNumber();
            case INTEGER -> type.isInteger();
            case BOOLEAN -> type.kind() == Kind.BOOLEAN;
            case TEXT -> type.kind() == Kind.TEXT;
        };
        if (!fits) {
            throw Expressions.mismatch(name, List.of(given));
        }
        if (takes == Takes.FRACTION
                && Literals.valueIfConstant(value) instanceof Number fraction
                && !(fraction.doubleValue() >= 0 && fraction.doubleValue() <= 1)) {
            throw new WeftException(
                    ErrorCode.BAD_VALUE,
                    name + " takes a fraction from 0 to 1, such as 0.9, and not " + fraction + ".");
        }
        if (takes == Takes.DOUBLE
                || takes == Takes.FRACTION
                || (takes == Takes.DOUBLE_OR_INTERVAL && type.isNumber())) {
            return Casts.cast(value, DOUBLE);
        }
        return untyped || takes == Takes.TEXT ? Expressions.cast(value, DataType.TEXT) : value;
    }

    /** An aggregate whose arguments {@link #argument} has checked, and whose type follows from the first. */
    private static final class NamedAggregate extends SqlAggFunction {
        NamedAggregate(String name, UnaryOperator<RelDataType> result) {
            super(
                    name,
                    null,
                    SqlKind.OTHER_FUNCTION,
                    call -> Types.nullable(result.apply(call.getOperandType(0))),
                    null,
                    OperandTypes.VARIADIC,
                    SqlFunctionCategory.SYSTEM,
                    false,
                    false,
                    Optionality.OPTIONAL);
        }

        @Override
        public SqlOperandCountRange getOperandCountRange() {
            return SqlOperandCountRanges.from(1);
        }

        @Override
        public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
            call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
            return validateOperands(validator, scope, call);
        }
    }
}
