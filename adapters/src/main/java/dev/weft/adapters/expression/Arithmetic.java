package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Expressions.typeOf;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** Operators and functions on numbers whose result's type follows from their operands'. */
final class Arithmetic {
    private Arithmetic() {}

    static void register(Expressions.Registry registry) {
        registry.define(1, 2, Arithmetic::operator, "+", "-");
        registry.define(2, 2, Arithmetic::operator, "*", "/", "%");
        registry.define(2, 2, (name, operands) -> call("%", operands), "mod");
        registry.define(2, 2, (name, operands) -> call("power", operands), "^", "pow");
        registry.define(2, 2, Arithmetic::wholeQuotient, "div");
        registry.define(1, 1, (name, operands) -> call("ceil", operands), "ceiling");
        registry.define(1, 1, (name, operands) -> sameType(name, number(name, operands)), "abs");
        registry.define(1, 1, Arithmetic::rounding, "ceil", "floor", "sign");
        registry.define(1, 2, Arithmetic::rounding, "round", "trunc");
    }

    private static RexNode operator(String name, List<RexNode> given) {
        List<RexNode> operands = given.stream().map(Casts::settled).toList();
        if (operands.size() == 1) {
            return name.equals("+") ? operands.get(0) : negate(operands.get(0));
        }
        if (name.equals("-") && typeOf(operands.get(0)).kind() == Kind.JSON) {
            return call("json_without", operands);
        }
        if (operands.stream().noneMatch(operand -> typeOf(operand).isNumber())
                || !operands.stream()
                        .allMatch(operand -> typeOf(operand).isNumber() || Types.isUntyped(operand.getType()))) {
            return TimeFunctions.fold(Signatures.resolve(name, operands));
        }
        List<RexNode> sides = Casts.typeLiterals(operands);
        RelDataType type =
                CommonType.of(sides.stream().map(RexNode::getType).toList()).orElseThrow();
        if (Types.of(type).kind() == Kind.DECIMAL) {
            sides = sides.stream()
                    .map(side -> Types.isUntyped(side.getType()) ? Literals.of(null, DataType.INTEGER) : side)
                    .toList();
            return onDecimals(name, asNumerics(sides));
        }
        if (Types.of(type).kind() == Kind.REAL
                && sides.stream()
                        .anyMatch(
                                side -> typeOf(side).isNumber() && typeOf(side).kind() != Kind.REAL)) {
            type = Types.toCalcite(DataType.DOUBLE);
        }
        return folded(name, type, List.of(Casts.cast(sides.get(0), type), Casts.cast(sides.get(1), type)));
    }

    /** Exact numbers are first made whole, so that no digit of the answer is lost. */
    private static RexNode wholeQuotient(String name, List<RexNode> operands) {
        List<RexNode> sides = asNumerics(operands);
        if (sides.stream().anyMatch(side -> Types.isQuotient(side.getType()))) {
            return call("trunc", call("/", sides));
        }
        int scale = Math.max(typeOf(sides.get(0)).scale(), typeOf(sides.get(1)).scale());
        RexNode factor = Literals.decimal(BigDecimal.ONE.movePointRight(scale));
        return Function.call(
                name,
                decimal(DataType.MAX_PRECISION, 0, false),
                sides.stream().map(side -> call("*", side, factor)).toList());
    }

    private static List<RexNode> asNumerics(List<RexNode> operands) {
        return operands.stream().map(operand -> Casts.toNumeric(operand, false)).toList();
    }

    private static RexNode onDecimals(String name, List<RexNode> sides) {
        DataType left = typeOf(sides.get(0));
        DataType right = typeOf(sides.get(1));
        if (name.equals("/")) {
            return Function.call(name, Types.QUOTIENT, sides);
        }
        boolean product = name.equals("*");
        int scale = product ? left.scale() + right.scale() : Math.max(left.scale(), right.scale());
        int whole = product
                ? left.wholeDigits() + right.wholeDigits()
                : Math.max(left.wholeDigits(), right.wholeDigits()) + 1;
        if (scale > DataType.MAX_PRECISION) {
            throw new WeftException(
                    ErrorCode.BAD_VALUE,
                    "This product would have " + scale + " digits after the point, and decimals have at most "
                            + DataType.MAX_PRECISION + ". Round a factor, or cast it to double precision.");
        }
        return folded(name, decimal(whole, scale, left.trimmed() || right.trimmed()), sides);
    }

    /** Works out a sum, difference or product of exact constants, so that a store sees one plain value. */
    private static RexNode folded(String name, RelDataType type, List<RexNode> sides) {
        Optional<BigDecimal> left = exact(sides.get(0));
        Optional<BigDecimal> right = exact(sides.get(1));
        Optional<BigDecimal> result = left.flatMap(x -> right.map(y -> switch (name) {
            case "+" -> x.add(y);
            case "-" -> x.subtract(y);
            case "*" -> x.multiply(y);
            default -> null;
        }));
        DataType exactType = Types.of(type);
        return result.flatMap(value -> ExactValues.as(value, exactType))
                .map(value ->
                        value instanceof BigDecimal decimal ? Literals.decimal(decimal) : Literals.of(value, exactType))
                .orElseGet(() -> Function.call(name, type, sides));
    }

    private static Optional<BigDecimal> exact(RexNode node) {
        Object value = Literals.valueIfConstant(node);
        return value instanceof Long whole
                ? Optional.of(BigDecimal.valueOf(whole))
                : value instanceof BigDecimal decimal ? Optional.of(decimal) : Optional.empty();
    }

    private static RexNode negate(RexNode operand) {
        if (typeOf(operand).kind() == Kind.INTERVAL) {
            return sameType("negate", operand);
        }
        RexNode number = number("-", List.of(operand));
        return exact(number)
                .flatMap(value -> ExactValues.as(value.negate(), typeOf(number)))
                .map(value -> Literals.of(value, typeOf(number)))
                .orElseGet(() -> sameType("negate", number));
    }

    /** A double rounds half to even and a numeric half away from zero. Only a numeric rounds to some digits. */
    private static RexNode rounding(String name, List<RexNode> operands) {
        RexNode number = number(name, operands);
        DataType type = typeOf(number);
        if (operands.size() == 1) {
            return type.kind() == Kind.DECIMAL || Types.isQuotient(number.getType())
                    ? toDigits(name, number, 0)
                    : sameType(name, Expressions.cast(number, DataType.DOUBLE));
        }
        if (!(Literals.valueIfConstant(operands.get(1)) instanceof Long digits)
                || Math.abs(digits) > DataType.MAX_PRECISION) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    name + " is supported only with a constant number of digits, up to " + DataType.MAX_PRECISION
                            + ".");
        }
        return toDigits(name, Casts.toNumeric(number, false), digits.intValue());
    }

    private static RexNode toDigits(String name, RexNode numeric, int digits) {
        int whole = Types.isQuotient(numeric.getType())
                ? DataType.MAX_PRECISION
                : typeOf(numeric).wholeDigits() + 1;
        RelDataType type = decimal(whole, Math.max(digits, 0), false);
        return name.equals("round") || name.equals("trunc")
                ? Function.call(name, type, List.of(numeric, Literals.integer(digits)))
                : Function.call(name, type, List.of(numeric));
    }

    private static RexNode number(String name, List<RexNode> operands) {
        RexNode value = Casts.settled(operands.get(0));
        if (Types.isUntyped(value.getType())) {
            return Expressions.cast(value, DataType.DOUBLE);
        }
        if (!typeOf(value).isNumber()) {
            throw Expressions.mismatch(name, operands);
        }
        return value;
    }

    private static RexNode sameType(String name, RexNode operand) {
        return Function.call(name, Types.nullable(operand.getType()), List.of(operand));
    }

    private static RelDataType decimal(int whole, int scale, boolean trimmed) {
        int precision = Math.min(DataType.MAX_PRECISION, Math.max(1, whole + scale));
        return Types.toCalcite(DataType.decimal(precision, scale, trimmed));
    }
}
