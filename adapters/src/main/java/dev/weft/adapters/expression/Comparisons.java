package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Expressions.typeOf;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Comparisons, and {@code IN} with a list. */
public final class Comparisons {
    /** Gives its operand, the end of a range. A store that may try every pair of rows refuses a join on it. */
    public static final String RANGE_BOUND = "range_bound";

    /** {@code in(x, c1, c2...)}: x against constants of its own kind, none of them NULL. */
    public static final String IN = "in";

    private static final RelDataType BOOLEAN = Types.toCalcite(DataType.BOOLEAN);
    private static final Map<String, SqlOperator> OPERATORS = Map.of(
            "=", SqlStdOperatorTable.EQUALS,
            "<>", SqlStdOperatorTable.NOT_EQUALS,
            "<", SqlStdOperatorTable.LESS_THAN,
            "<=", SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
            ">", SqlStdOperatorTable.GREATER_THAN,
            ">=", SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
            "is not distinct from", SqlStdOperatorTable.IS_NOT_DISTINCT_FROM);

    private Comparisons() {}

    static void register(Expressions.Registry registry) {
        registry.define(2, 2, Comparisons::compare, OPERATORS.keySet().toArray(String[]::new));
        registry.define(2, Expressions.MANY, (name, all) -> in(all.get(0), all.subList(1, all.size())), IN);
    }

    /** The comparison that is true where this one is false. */
    public static String negated(String operator) {
        return switch (operator) {
            case "=" -> "<>";
            case "<>" -> "=";
            case "<" -> ">=";
            case "<=" -> ">";
            case ">" -> "<=";
            case ">=" -> "<";
            default -> operator.startsWith("not ") ? operator.substring("not ".length()) : "not " + operator;
        };
    }

    /** Compares two rows of equal length. An ordering is decided by the first values that differ. */
    public static RexNode ofRows(String operator, List<? extends RexNode> left, List<? extends RexNode> right) {
        RexNode first = call(operator, left.get(0), right.get(0));
        if (left.size() == 1) {
            return first;
        }
        RexNode rest = ofRows(operator, left.subList(1, left.size()), right.subList(1, right.size()));
        return switch (operator) {
            case "<>" -> call("or", first, rest);
            case "<", "<=", ">", ">=" ->
                call(
                        "or",
                        call(operator.substring(0, 1), left.get(0), right.get(0)),
                        call("and", call("=", left.get(0), right.get(0)), rest));
            default -> call("and", first, rest);
        };
    }

    private static RexNode compare(String name, List<RexNode> operands) {
        UndecidedText.refuseEquality(operands);
        boolean mostly = operands.stream().anyMatch(Comparisons::isMostly);
        boolean ordering = name.charAt(0) == '>' || (name.charAt(0) == '<' && !name.equals("<>"));
        if (mostly && !ordering) {
            return name.equals("<>") ? call("not", mostlyEqual("=", operands)) : mostlyEqual(name, operands);
        }
        List<RexNode> sides =
                aligned(name, ordering ? operands.stream().map(Keys::order).toList() : operands);
        return Literals.REX.makeCall(BOOLEAN, requireNonNull(OPERATORS.get(name)), sides);
    }

    /** The two sides of an operator in one kind. A constant gives way if it can, which keeps an index usable. */
    static List<RexNode> aligned(String name, List<RexNode> operands) {
        if (operands.stream().anyMatch(side -> typeOf(side).kind() == Kind.JSON)) {
            return Casts.toCommonType(name, operands).stream()
                    .map(side -> Expressions.cast(Keys.identity(side), DataType.TEXT))
                    .toList();
        }
        List<RexNode> sides =
                Casts.typeLiterals(operands).stream().map(Keys::identity).toList();
        RexNode left = sides.get(0);
        RexNode right = sides.get(1);
        if (isComparable(left, right)) {
            return sides;
        }
        Optional<List<RexNode>> givenWay = exactlyAs(right, left)
                .map(constant -> List.of(left, constant))
                .or(() -> exactlyAs(left, right).map(constant -> List.of(constant, right)));
        if (givenWay.isPresent()) {
            return givenWay.get();
        }
        RelDataType common = CommonType.of(List.of(left.getType(), right.getType()))
                .orElseThrow(() -> Expressions.mismatch(name, operands));
        if (Types.of(common).kind() == Kind.REAL && sides.stream().noneMatch(side -> Types.isUntyped(side.getType()))) {
            common = Types.toCalcite(DataType.DOUBLE);
        }
        return List.of(toKind(left, common), toKind(right, common));
    }

    private static boolean isComparable(RexNode left, RexNode right) {
        if (Types.isUntyped(left.getType()) || Types.isUntyped(right.getType())) {
            return false;
        }
        return Types.same(left.getType(), right.getType())
                || (Types.asUndecided(left.getType())
                                .or(() -> Types.asUndecided(right.getType()))
                                .isPresent()
                        && typeOf(left).equals(typeOf(right)))
                || (typeOf(left).isInteger() && typeOf(right).isInteger())
                || (typeOf(left).kind() == Kind.DECIMAL && typeOf(right).kind() == Kind.DECIMAL);
    }

    private static Optional<RexNode> exactlyAs(RexNode constant, RexNode other) {
        if (!Literals.isConstant(constant) || Literals.isConstant(other)) {
            return Optional.empty();
        }
        return Optional.ofNullable(Literals.value(constant))
                .flatMap(value -> ExactValues.as(value, typeOf(other)))
                .map(value -> Literals.of(value, typeOf(other)));
    }

    private static RexNode toKind(RexNode value, RelDataType common) {
        return Types.of(common).kind() == Kind.DECIMAL && typeOf(value).isNumber()
                ? Casts.toNumeric(value, false)
                : Casts.cast(value, common);
    }

    /** Numbers compare as numbers, a misfit equals no number, and against text the stored text counts. */
    private static RexNode mostlyEqual(String name, List<RexNode> operands) {
        RexNode mostly = isMostly(operands.get(0)) ? operands.get(0) : operands.get(1);
        RexNode other = isMostly(operands.get(0)) ? operands.get(1) : operands.get(0);
        RexNode fitting = Casts.fitting(mostly);
        if (isMostly(other)) {
            RelDataType common = CommonType.of(List.of(fitting.getType(), CommonType.intended(other.getType())))
                    .orElseThrow(() -> Expressions.mismatch(name, operands));
            return call(name, Keys.normalText(mostly, common), Keys.normalText(other, common));
        }
        if (Casts.isQuoted(other)) {
            RelDataType widest = Types.toCalcite(typeOf(fitting).isNumber() ? DataType.DOUBLE : DataType.TIMESTAMP);
            boolean fits = Literals.value(Casts.tryCast(other, widest)) != null;
            other = fits && typeOf(fitting).isNumber()
                    ? Casts.toNumeric(other, false)
                    : fits ? Casts.cast(other, widest) : other;
        }
        if (typeOf(other).kind() == Kind.TEXT) {
            return call(name, Expressions.cast(mostly, DataType.TEXT), other);
        }
        return call("and", call(name, fitting, other), isNoMisfit(mostly));
    }

    static RexNode isNoMisfit(RexNode mostly) {
        return call("or", call("is null", mostly), call("is not null", Casts.fitting(mostly)));
    }

    private static RexNode in(RexNode value, List<RexNode> items) {
        if (isMostly(value) && items.stream().allMatch(item -> typeOf(item).isNumber())) {
            return call("and", in(Casts.fitting(value), items), isNoMisfit(value));
        }
        List<RexNode> listed = new ArrayList<>(List.of(value));
        List<RexNode> alternatives = new ArrayList<>();
        for (RexNode item : items) {
            UndecidedText.refuseEquality(List.of(value, item));
            List<RexNode> sides = isMostly(value) || !Literals.isConstant(item)
                    ? List.of(value, item)
                    : aligned("=", List.of(value, item));
            RexNode side = sides.get(1);
            boolean plain = !isMostly(value) && Literals.valueIfConstant(side) != null;
            if (plain && listed.size() == 1) {
                listed.set(0, sides.get(0));
            }
            if (plain && sides.get(0).equals(listed.get(0))) {
                listed.add(side);
            } else {
                alternatives.add(call("=", value, item));
            }
        }
        if (listed.size() > 1) {
            alternatives.add(0, listed.size() == 2 ? call("=", listed) : Function.call(IN, BOOLEAN, listed));
        }
        return call("or", alternatives);
    }

    private static boolean isMostly(RexNode value) {
        return Types.asMostly(value.getType()).isPresent();
    }
}
