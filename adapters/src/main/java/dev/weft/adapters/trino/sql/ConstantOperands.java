package dev.weft.adapters.trino.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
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
            case "time_field" -> field(text(call, 0), operands.get(1));
            case "print_time" -> printed(text(call, 1), Expressions.cast(operands.get(0), DataType.TIMESTAMP));
            case "date_bin" -> binned(call);
            case "date_trunc" ->
                text(call, 0).equals("decade") ? named("start_of_decade", call, operands.subList(1, 2)) : call;
            case "epoch_microseconds" ->
                Function.is(operands.get(0), "-") && isInterval(operands.get(0))
                        ? named("microseconds_between", call, ((RexCall) operands.get(0)).getOperands())
                        : call;
            case "like", "ilike" ->
                Literals.valueIfConstant(operands.get(1)) instanceof String pattern && !pattern.contains("\\")
                        ? named("plain_" + name, call, operands)
                        : call;
            case "regexp_like",
                    "regexp_count",
                    "regexp_substr",
                    "regexp_groups",
                    "regexp_split_to_array",
                    "regexp_split_on_text",
                    "matches_whole" -> named(name, call, withPattern(call));
            case "regexp_replace" -> replacing(call);
            default -> call;
        };
    }

    private static RexCall moved(RexCall call) {
        int place = isInterval(call.getOperands().get(1)) ? 1 : 0;
        RexNode step = call.getOperands().get(place);
        if (!(Literals.valueIfConstant(step) instanceof Interval interval)) {
            return call;
        }
        long sign = Function.is(call, "-") ? -1 : 1;
        List<RexNode> operands = new ArrayList<>(List.of(call.getOperands().get(1 - place)));
        for (long part : new long[] {interval.months(), interval.days(), interval.micros()}) {
            operands.add(Literals.of(sign * part, DataType.BIGINT));
        }
        return named("add_interval", call, operands);
    }

    private static RexCall binned(RexCall call) {
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        if (!(Literals.valueIfConstant(operands.get(0)) instanceof Interval width) || width.months() != 0) {
            return call;
        }
        operands.set(0, Literals.of(TimeUnit.DAYS.toMicros(width.days()) + width.micros(), DataType.BIGINT));
        return named("bin_of_microseconds", call, operands);
    }

    /** One of strftime's codes. */
    private static RexCall printed(String code, RexNode time) {
        return switch (code) {
            case "%Y" -> padded(field("year", time), 4);
            case "%G" -> padded(field("isoyear", time), 4);
            case "%y" -> padded(step("%", field("year", time), 100), 2);
            case "%m" -> padded(field("month", time), 2);
            case "%j" -> padded(field("doy", time), 3);
            case "%d" -> padded(field("day", time), 2);
            case "%u" -> padded(field("isodow", time), 1);
            case "%V" -> padded(field("week", time), 2);
            case "%H" -> padded(field("hour", time), 2);
            case "%I" -> padded(step("+", step("%", step("+", field("hour", time), 11), 12), 1), 2);
            case "%M" -> padded(field("minute", time), 2);
            case "%S" -> padded(step("/", field("microseconds", time), 1_000_000), 2);
            case "%g" -> padded(step("%", step("/", field("microseconds", time), 1000), 1000), 3);
            case "%f" -> padded(step("%", field("microseconds", time), 1_000_000), 6);
            case "%B" -> call("month_name", DataType.TEXT, time);
            case "%A" -> call("day_name", DataType.TEXT, time);
            case "%b", "%a" ->
                call("left", DataType.TEXT, printed(code.toUpperCase(Locale.ROOT), time), Literals.integer(3));
            case "%p" -> call("half_of_day", DataType.TEXT, time);
            default -> throw TrinoSql.lacks("exact form of this time format");
        };
    }

    private static RexCall field(String name, RexNode time) {
        return call("extract_" + name, DataType.INTEGER, time);
    }

    private static RexCall step(String operator, RexNode number, int by) {
        return call(operator, DataType.INTEGER, number, Literals.integer(by));
    }

    private static RexCall padded(RexNode number, int digits) {
        return call("padded", DataType.TEXT, number, Literals.integer(digits));
    }

    private static RexCall call(String name, DataType type, RexNode... operands) {
        return (RexCall) Function.call(name, Types.toCalcite(type), List.of(operands));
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
        if (Literals.valueIfConstant(operand) instanceof String text) {
            return text;
        }
        throw TrinoSql.lacks("exact form of a regular expression, replacement or unit that is not a constant");
    }

    private static boolean isInterval(RexNode node) {
        return Types.of(node.getType()).kind() == Kind.INTERVAL;
    }

    private static RexCall named(String name, RexCall original, List<RexNode> operands) {
        return (RexCall) Function.call(name, original.getType(), operands);
    }
}
