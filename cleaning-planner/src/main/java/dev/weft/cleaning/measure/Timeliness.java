package dev.weft.cleaning.measure;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.real;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.type.Undecided;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/**
 * How much of a value's life is left, from 1 when it is new to 0 when it has expired.
 *
 * <pre>
 * currency   = delivered - updated + age
 * volatility = expires - updated + age, or the shelf life
 * timeliness = max(1 - currency / volatility, 0) ^ sensitivity
 * </pre>
 *
 * @param end the time at which the value expires, or its shelf life
 * @param age how old it was when it was stored. Spans of time are intervals, or numbers of days.
 */
public record Timeliness(
        RexNode updated,
        RexNode end,
        boolean isShelfLife,
        Optional<RexNode> age,
        RexNode sensitivity,
        RexNode delivered) {
    private static final RexNode ZERO = real(0.0);
    private static final RexNode ONE = real(1.0);
    private static final RexNode MICROSECONDS_A_DAY = real(86_400e6);

    /** The score for {@code updated, end [, age [, sensitivity [, delivered]]]}. */
    public static RexNode ofArguments(RexNode now, List<RexNode> given) {
        RexNode end = Casts.settled(given.get(1));
        boolean isSpan = Types.isUntyped(end.getType())
                ? !String.valueOf(Literals.value(end)).matches("\\s*\\d{4}-\\d\\d?-\\d.*")
                : typeOf(end).isNumber() || typeOf(end).equals(DataType.INTERVAL);
        return new Timeliness(
                        given.get(0),
                        end,
                        isSpan,
                        given.stream().skip(2).findFirst(),
                        given.size() > 3 ? given.get(3) : ONE,
                        given.size() > 4 ? given.get(4) : now)
                .score();
    }

    /** NULL where a time is, 1 for an update that is yet to come, and 0 for a value that expired as it was stored. */
    public RexNode score() {
        RexNode stored = moment(updated, "The time of the update");
        RexNode old =
                age.map(span -> call("coalesce", span(span, "The age"), ZERO)).orElse(ZERO);
        RexNode currency = plus(since(stored, moment(delivered, "The time of delivery")), old);
        RexNode volatility =
                isShelfLife ? span(end, "The shelf life") : plus(since(stored, moment(end, "The time of expiry")), old);
        RexNode left = call(
                "case",
                call(">=", currency, volatility),
                ZERO,
                call("and", call("<=", currency, ZERO), call("is not null", volatility)),
                ONE,
                call("-", ONE, call("/", currency, volatility)));
        return sensitivity.equals(ONE) ? left : call("power", left, exponent());
    }

    private RexNode exponent() {
        RexNode power = real(sensitivity);
        if (Literals.isConstant(power) && !(Literals.value(power) instanceof Double number && number > 0)) {
            throw new WeftException(ErrorCode.INVALID_QUERY, "The sensitivity of TIMELINESS must be a number above 0.");
        }
        return power;
    }

    private static RexNode plus(RexNode span, RexNode more) {
        return more.equals(ZERO) ? span : call("+", span, more);
    }

    private static RexNode since(RexNode start, RexNode end) {
        return real(call("-", end, start));
    }

    /** In microseconds, as are spans. */
    private static RexNode moment(RexNode given, String what) {
        RexNode value = Casts.settled(given);
        if (Types.isUntyped(value.getType())) {
            value = Expressions.cast(value, DataType.TIMESTAMPTZ);
        } else if (!typeOf(value).isTemporal()) {
            throw mistyped(what, "a date or a timestamp", value);
        }
        return call("epoch_microseconds", Expressions.cast(value, DataType.TIMESTAMP));
    }

    private static RexNode span(RexNode given, String what) {
        RexNode value = Casts.settled(given);
        if (typeOf(value).isNumber()) {
            return call("*", real(value), MICROSECONDS_A_DAY);
        }
        if (typeOf(value).kind() != DataType.Kind.TEXT && !typeOf(value).equals(DataType.INTERVAL)) {
            throw mistyped(what, "an interval or a number of days", value);
        }
        return real(call("epoch_microseconds", Expressions.cast(value, DataType.INTERVAL)));
    }

    private static DataType typeOf(RexNode value) {
        return Types.of(value.getType());
    }

    private static WeftException mistyped(String what, String wanted, RexNode value) {
        Undecided.refuse(value.getType());
        return new WeftException(
                ErrorCode.INVALID_QUERY,
                what + " must be " + wanted + ", and this is of type " + Types.name(value.getType()) + ".");
    }
}
