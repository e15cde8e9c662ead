package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.MANY;
import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Expressions.typeOf;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Functions on arrays of any element, and those that give a row for each element. */
public final class ArrayFunctions {
    /** Marks where a projection gives one row for each element of an array. It does not outlive planning. */
    public static final String UNNEST = "unnest";

    private static final RelDataType BOOLEAN = Types.toCalcite(DataType.BOOLEAN);

    private ArrayFunctions() {}

    static void register(Expressions.Registry registry) {
        registry.define(0, MANY, (name, elements) -> array(elements), "array");
        registry.define(2, 2, ArrayFunctions::element, "element");
        registry.define(3, 3, ArrayFunctions::slice, "array_slice");
        registry.define(1, 1, ArrayFunctions::count, "cardinality");
        registry.define(2, 2, ArrayFunctions::length, "array_length", "array_upper");
        registry.define(2, 2, ArrayFunctions::join, "array_cat", "array_append", "array_prepend");
        registry.define(2, 2, ArrayFunctions::find, "array_position", "array_remove");
        registry.define(2, 2, ArrayFunctions::containment, "@>", "&&");
        registry.define(2, 2, (name, x) -> call("@>", x.get(1), x.get(0)), "<@");
        registry.define(2, 3, ArrayFunctions::print, "array_to_string");
        registry.define(2, 2, ArrayFunctions::any, "= any", "<> any", "< any", "<= any", "> any", ">= any");
        registry.define(2, 2, ArrayFunctions::any, "like any", "ilike any", "not like any", "not ilike any");
        registry.define(3, 3, ArrayFunctions::find, "array_replace");
        registry.define(
                2,
                2,
                (name, x) ->
                        call("case", call("is not null", length(name, x)), Literals.integer(1), Literals.untypedNull()),
                "array_lower");
        registry.define(
                2,
                2,
                (name, x) -> call("generate_series", Literals.integer(1), length(name, x)),
                "generate_subscripts");
        registry.define(1, 1, (name, x) -> Function.call(name, elementType(name, x), x), UNNEST);
        registry.define(2, 3, (name, x) -> series(x), "generate_series");
        registry.define(2, 3, (name, x) -> call(UNNEST, call("regexp_split_to_array", x)), "regexp_split_to_table");
        registry.define(2, 2, (name, x) -> call(UNNEST, call("string_to_array", x)), "string_to_table");
    }

    /** The number of each row that an expression with {@code unnest} in it gives, counted from 1. */
    public static RexNode ordinality(RexNode rows) {
        if (Function.is(rows, UNNEST)) {
            RexNode count = call("cardinality", ((RexCall) rows).getOperands());
            return call("generate_series", Literals.of(1L, DataType.BIGINT), count);
        }
        List<RexNode> parts = rows instanceof RexCall call ? call.getOperands() : List.of();
        return parts.stream()
                .map(ArrayFunctions::ordinality)
                .filter(number -> !Literals.isConstant(number))
                .findFirst()
                .orElse(Literals.of(1L, DataType.BIGINT));
    }

    /** Decimals are counted in units of their last digit. */
    private static RexNode series(List<RexNode> operands) {
        if (operands.stream().noneMatch(operand -> typeOf(operand).kind() == Kind.DECIMAL)) {
            return call(UNNEST, call("series", operands));
        }
        int scale = operands.stream()
                .mapToInt(operand -> typeOf(operand).scale())
                .max()
                .orElseThrow();
        List<RexNode> units = Stream.concat(operands.stream(), Stream.of(Literals.integer(1)))
                .limit(3)
                .map(operand -> call("*", operand, Literals.decimal(BigDecimal.ONE.movePointRight(scale))))
                .map(count -> Expressions.cast(count, DataType.BIGINT))
                .toList();
        return call("*", series(units), Literals.decimal(BigDecimal.ONE.movePointLeft(scale)));
    }

    private static RexNode array(List<RexNode> elements) {
        List<RexNode> converted = Casts.toCommonType("ARRAY", elements);
        DataType element = converted.isEmpty() ? DataType.TEXT : typeOf(converted.get(0));
        return Literals.REX.makeCall(
                Types.toCalcite(DataType.arrayOf(element)), SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, converted);
    }

    private static RexNode element(String name, List<RexNode> operands) {
        if (typeOf(operands.get(0)).kind() == Kind.JSON) {
            return call("->", operands);
        }
        return Function.call(name, elementType(name, operands), List.of(operands.get(0), position(operands.get(1))));
    }

    private static RexNode slice(String name, List<RexNode> operands) {
        elementType(name, operands);
        RexNode array = operands.get(0);
        return Function.call(
                name, array.getType(), List.of(array, position(operands.get(1)), position(operands.get(2))));
    }

    private static RexNode count(String name, List<RexNode> operands) {
        elementType(name, operands);
        return Function.call(name, Types.toCalcite(DataType.INTEGER), operands);
    }

    /** Arrays have one dimension, and an empty one has none. */
    private static RexNode length(String name, List<RexNode> operands) {
        RexNode length = call("nullif", count("cardinality", operands.subList(0, 1)), Literals.integer(0));
        return call(
                "case", call("=", operands.get(1), Literals.integer(1)), length, Literals.of(null, DataType.INTEGER));
    }

    private static RexNode join(String name, List<RexNode> operands) {
        List<RexNode> arrays = new ArrayList<>();
        for (RexNode operand : operands) {
            boolean whole = typeOf(operand).kind() == Kind.ARRAY
                    || (name.equals("array_cat") && Types.isUntyped(operand.getType()));
            arrays.add(whole ? operand : singleton(operand, operands));
        }
        arrays = Casts.toCommonType(name, arrays);
        return Function.call("array_cat", arrays.get(0).getType(), arrays);
    }

    private static RexNode singleton(RexNode element, List<RexNode> beside) {
        RexNode array = array(List.of(element));
        return beside.stream()
                .filter(other ->
                        Types.isUntyped(element.getType()) && typeOf(other).kind() == Kind.ARRAY)
                .findFirst()
                .map(other -> Casts.cast(array, other.getType()))
                .orElse(array);
    }

    private static RexNode find(String name, List<RexNode> operands) {
        List<RexNode> values = new ArrayList<>(operands);
        values.set(0, Literals.REX.makeNullLiteral(elementType(name, operands)));
        values = new ArrayList<>(Casts.toCommonType(name, values));
        RexNode array = Keys.identity(Expressions.cast(operands.get(0), DataType.arrayOf(typeOf(values.get(0)))));
        values.set(0, array);
        return Function.call(
                name, name.equals("array_position") ? Types.toCalcite(DataType.INTEGER) : array.getType(), values);
    }

    private static RexNode containment(String name, List<RexNode> operands) {
        List<RexNode> sides = Casts.toCommonType(name, operands);
        if (typeOf(sides.get(0)).kind() == Kind.JSON && name.equals("@>")) {
            return call("json_contains", sides);
        }
        elementType(name, sides);
        return Function.call(
                name.equals("@>") ? "array_contains" : "array_overlaps",
                BOOLEAN,
                sides.stream().map(Keys::identity).toList());
    }

    private static RexNode print(String name, List<RexNode> operands) {
        elementType(name, operands);
        List<RexNode> converted = new ArrayList<>(operands);
        converted.set(1, Literals.text(Expressions.constantText(name, operands.get(1))));
        converted.set(0, Expressions.cast(operands.get(0), DataType.arrayOf(DataType.TEXT)));
        return Signatures.resolve(name, converted);
    }

    private static RexNode any(String name, List<RexNode> operands) {
        String operator = name.substring(0, name.lastIndexOf(' '));
        RexNode value = operands.get(0);
        RexNode array = operands.get(1);
        if (Types.isUntyped(array.getType())) {
            DataType element = typeOf(value).kind() == Kind.DECIMAL ? DataType.DOUBLE : typeOf(value);
            array = Expressions.cast(array, DataType.arrayOf(element));
        }
        if (array.isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR)) {
            List<RexNode> elements = ((RexCall) array).getOperands();
            if (elements.isEmpty()) {
                return Literals.of(false, DataType.BOOLEAN);
            }
            List<RexNode> listed = new ArrayList<>(List.of(value));
            listed.addAll(elements);
            return operator.equals("=")
                    ? call(Comparisons.IN, listed)
                    : call(
                            "or",
                            elements.stream()
                                    .map(each -> call(operator, value, each))
                                    .toList());
        }
        RexNode element = Literals.REX.makeInputRef(elementType(name, List.of(array)), 0);
        boolean equality = operator.equals("=") || operator.equals("<>");
        RexNode compared =
                typeOf(element).kind() == Kind.TEXT ? value : equality ? Casts.fitting(value) : Keys.order(value);
        RexNode aligned =
                Casts.toCommonType(operator, List.of(compared, element)).get(0);
        RexNode elements = Expressions.cast(array, DataType.arrayOf(typeOf(aligned)));
        RexNode found = Function.call("any" + operator, BOOLEAN, List.of(aligned, Keys.identity(elements)));
        if (!equality || compared.equals(value)) {
            return found;
        }
        RexNode ofMisfit = operator.equals("=")
                ? Literals.of(false, DataType.BOOLEAN)
                : call(">", call("cardinality", array), Literals.integer(0));
        return call("case", Comparisons.isNoMisfit(value), found, ofMisfit);
    }

    private static RexNode position(RexNode operand) {
        return Expressions.cast(operand, DataType.INTEGER);
    }

    /** The type of the first operand's elements. */
    private static RelDataType elementType(String name, List<RexNode> operands) {
        if (typeOf(operands.get(0)).kind() != Kind.ARRAY) {
            throw Expressions.mismatch(name, operands);
        }
        return Types.nullable(requireNonNull(operands.get(0).getType().getComponentType()));
    }
}
