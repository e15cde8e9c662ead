package dev.weft.adapters.trino.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** Restates the calls whose form on Trino depends on a constant operand: a unit, an interval or a pattern. */
final class ConstantOperands {
    private ConstantOperands() {}

    static RexCall restated(RexCall call) {
        List<RexNode> operands = call.getOperands();
        String name = call.getOperator().getName();
        return switch (name) {
            case "+", "-" -> operands.stream().anyMatch(ConstantOperands::isInterval) ? moved(call) : call;
            case "time_field" -> named("extract_" + text(call, 0), call, operands.subList(1, 2));
            case "date_trunc" ->
                text(call, 0).equals("decade") ? named("start_of_decade", call, operands.subList(1, 2)) : call;
            case "epoch_microseconds" ->
                Function.is(operands.get(0), "-") && isInterval(operands.get(0))
                        ? named("microseconds_between", call, ((RexCall) operands.get(0)).getOperands())
                        : call;
            case "like", "ilike" ->
                Literals.isConstant(operands.get(1))
                                && Literals.value(operands.get(1)) instanceof String pattern
                                && !pattern.contains("\\")
                        ? named("plain_" + name, call, operands)
                        : call;
            case "regexp_like",
                    "regexp_count",
                    "regexp_substr",
                    "regexp_groups",
                    "regexp_split_to_array",
                    "matches_whole" -> named(name, call, withPattern(call));
            case "regexp_replace" -> replacing(call);
            default -> call;
        };
    }

    private static RexCall moved(RexCall call) {
        int place = isInterval(call.getOperands().get(1)) ? 1 : 0;
        RexNode step = call.getOperands().get(place);
        if (!Literals.isConstant(step) || !(Literals.value(step) instanceof Interval interval)) {
            return call;
        }
        long sign = Function.is(call, "-") ? -1 : 1;
        List<RexNode> operands = new ArrayList<>(List.of(call.getOperands().get(1 - place)));
        for (long part : new long[] {interval.months(), interval.days(), interval.micros()}) {
            operands.add(Literals.of(sign * part, DataType.BIGINT));
        }
        return named("add_interval", call, operands);
    }

    private static RexCall replacing(RexCall call) {
        List<RexNode> operands = withPattern(call).subList(0, 3);
        boolean everywhere = call.getOperands().size() > 3 && text(call, 3).contains("g");
        int groups = JoniPatterns.groups(text(call, 1));
        String replacement = JoniPatterns.replacement(text(call, 2), groups, 0);
        if (!everywhere) {
            // Trino replaces every match, so the pattern is tied to the start, and gives back what it skips.
            operands.set(1, Literals.text("\\A(?s:(.*?))(" + JoniPatterns.of(text(call, 1)) + ")"));
            replacement = "$1" + JoniPatterns.replacement(text(call, 2), groups, 2);
        }
        operands.set(2, Literals.text(replacement));
        return named("regexp_replace", call, operands);
    }

    private static List<RexNode> withPattern(RexCall call) {
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        operands.set(1, Literals.text(JoniPatterns.of(text(call, 1))));
        return operands;
    }

    private static String text(RexCall call, int place) {
        RexNode operand = call.getOperands().get(place);
        if (Literals.isConstant(operand) && Literals.value(operand) instanceof String text) {
            return text;
        }
        throw TrinoSql.lacks("exact " + call.getOperator().getName() + " whose pattern is not a constant");
    }

    private static boolean isInterval(RexNode node) {
        return Types.of(node.getType()).kind() == Kind.INTERVAL;
    }

    private static RexCall named(String name, RexCall original, List<RexNode> operands) {
        return (RexCall) Function.call(name, original.getType(), operands);
    }
}
