package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Expressions.typeOf;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** The functions on dates and times that take the name of a unit, a zone or a format. */
final class TimeFunctions {
    private static final Set<String> UNITS =
            Set.of("millisecond", "second", "minute", "hour", "day", "week", "month", "quarter", "year", "decade");
    private static final Set<String> OTHER_FIELDS =
            Set.of("microsecond", "dow", "isodow", "doy", "isoyear", "century", "millennium", "epoch");

    private TimeFunctions() {}

    static void register(Expressions.Registry registry) {
        registry.define(2, 2, TimeFunctions::extract, "extract");
        registry.define(2, 2, (name, x) -> Expressions.cast(extract(name, x), DataType.DOUBLE), "date_part");
        registry.define(2, 3, TimeFunctions::truncate, "date_trunc");
        registry.define(2, 2, TimeFunctions::inZone, "timezone");
        registry.define(1, 1, (name, x) -> Expressions.cast(x.get(0), DataType.DATE), "date");
        registry.define(2, 2, TimeFormats::print, "to_char");
        registry.define(2, 2, TimeFormats::parseNumber, "to_number");
        registry.define(2, 2, (name, x) -> Expressions.cast(TimeFormats.parse(name, x), DataType.DATE), "to_date");
        registry.define(
                1,
                2,
                (name, x) -> x.size() == 1
                        ? Signatures.resolve(name, x)
                        : Expressions.cast(TimeFormats.parse(name, x), DataType.TIMESTAMPTZ),
                "to_timestamp");
    }

    /** Works out a constant date or timestamp plus or minus a constant, so that a store sees one plain value. */
    static RexNode fold(RexNode node) {
        List<RexNode> operands = ((RexCall) node).getOperands();
        int sign = Function.is(node, "+") ? 1 : Function.is(node, "-") ? -1 : 0;
        if (sign == 0 || !operands.stream().allMatch(Literals::isConstant)) {
            return node;
        }
        Object start = Literals.value(operands.get(0));
        Object step = Literals.value(operands.get(1));
        if (start instanceof LocalDate date && step instanceof Long days) {
            return Literals.of(date.plusDays(sign * days), DataType.DATE);
        }
        if (start == null || !(step instanceof Interval interval)) {
            return node;
        }
        Optional<Object> moved = ExactValues.as(start, DataType.TIMESTAMP)
                .map(timestamp -> ((LocalDateTime) timestamp)
                        .plusMonths((long) sign * interval.months())
                        .plusDays((long) sign * interval.days())
                        .plus(sign * interval.micros(), ChronoUnit.MICROS));
        return moved.flatMap(value -> ExactValues.as(value, typeOf(node)))
                .map(value -> Literals.of(value, typeOf(node)))
                .orElse(node);
    }

    private static RexNode extract(String name, List<RexNode> operands) {
        String field = unit(name, operands.get(0));
        if (!UNITS.contains(field) && !OTHER_FIELDS.contains(field)) {
            throw unknownUnit(name, field);
        }
        RexNode value = Casts.settled(operands.get(1));
        if (typeOf(value).isNumber()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    name + " needs a date, time or interval, and this is a number. One date minus another is already"
                            + " the number of days.");
        }
        boolean clock = field.matches("hour|minute|.*second");
        if (typeOf(value).kind() == Kind.TIME
                ? !clock && !field.equals("epoch")
                : name.equals("extract") && typeOf(value).kind() == Kind.DATE && clock) {
            throw new WeftException(ErrorCode.INVALID_QUERY, "A " + typeOf(value) + " has no " + field + ".");
        }
        return switch (field) {
            case "epoch" ->
                typeOf(value).kind() == Kind.DATE
                        ? call("round", scaled(call("epoch_microseconds", value), 6))
                        : scaled(call("epoch_microseconds", value), 6);
            case "second" -> scaled(field("microseconds", value), 6);
            case "millisecond" -> scaled(field("microseconds", value), 3);
            default -> Casts.toNumeric(field(field.equals("microsecond") ? "microseconds" : field, value), false);
        };
    }

    private static RexNode field(String field, RexNode value) {
        return call("time_field", Literals.text(field), value);
    }

    private static RexNode scaled(RexNode micros, int digits) {
        return call("*", micros, Literals.decimal(BigDecimal.ONE.movePointLeft(digits)));
    }

    private static RexNode truncate(String name, List<RexNode> operands) {
        String unit = unit(name, operands.get(0));
        if (!UNITS.contains(unit)) {
            throw unknownUnit(name, unit);
        }
        if (operands.size() == 2 && typeOf(operands.get(1)).kind() == Kind.INTERVAL) {
            if (unit.equals("week")) {
                throw new WeftException(ErrorCode.INVALID_QUERY, "An interval has no week.");
            }
            return call("truncate_interval", Literals.text(unit), operands.get(1));
        }
        if (operands.size() > 2) {
            RexNode local = call("timezone", operands.get(2), Expressions.cast(operands.get(1), DataType.TIMESTAMPTZ));
            return call("timezone", operands.get(2), call(name, operands.get(0), local));
        }
        return Signatures.resolve(name, List.of(Literals.text(unit), operands.get(1)));
    }

    private static RexNode inZone(String name, List<RexNode> operands) {
        if (!Literals.isConstant(operands.get(0))) {
            return Signatures.resolve(name, List.of(call("zone_name", operands.get(0)), operands.get(1)));
        }
        String typed = Expressions.constantText("AT TIME ZONE", operands.get(0));
        String zone = TimeText.region(typed).getId();
        return Signatures.resolve(name, List.of(Literals.text(zone), operands.get(1)));
    }

    private static String unit(String function, RexNode operand) {
        String unit = Expressions.constantText(function, operand).toLowerCase(Locale.ROOT);
        return unit.endsWith("s") ? unit.substring(0, unit.length() - 1) : unit;
    }

    private static WeftException unknownUnit(String function, String unit) {
        return new WeftException(
                ErrorCode.NOT_SUPPORTED, "The unit '" + unit + "' is not supported in " + function + ".");
    }
}
