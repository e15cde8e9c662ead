package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Expressions.typeOf;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The functions on stretches of time that are said through others. */
final class Periods {
    private static final long MICROS_A_DAY = 86_400_000_000L;

    private Periods() {}

    static void register(Expressions.Registry registry) {
        registry.define(4, 4, Periods::overlaps, "overlaps");
        registry.define(3, 3, Periods::bin, "date_bin");
        registry.define(7, 7, (name, x) -> make(x), "make_interval");
    }

    /** The end of a period is not in it. A period with one end known starts there, and may have any length. */
    private static RexNode overlaps(String name, List<RexNode> operands) {
        List<RexNode> ends =
                new ArrayList<>(operands.stream().map(Casts::settled).toList());
        for (int end = 1; end < ends.size(); end += 2) {
            if (typeOf(ends.get(end)).kind() == Kind.INTERVAL) {
                ends.set(end, call("+", ends.get(end - 1), ends.get(end)));
            }
        }
        ends = Casts.toCommonType("OVERLAPS", ends);
        if (!typeOf(ends.get(0)).isTemporal() && typeOf(ends.get(0)).kind() != Kind.TIME) {
            throw Expressions.mismatch(name, operands);
        }
        List<RexNode> first = ends.subList(0, 2);
        List<RexNode> second = ends.subList(2, 4);
        RexNode unknown = Literals.of(null, DataType.BOOLEAN);
        RexNode start = call("least", first);
        RexNode other = call("least", second);
        return call(
                "case",
                call(">", start, other),
                call(
                        "or",
                        isBeforeEnd(start, second),
                        call("and", isOpen(first), unknown),
                        call("and", isOpen(second), unknown)),
                call("<", start, other),
                call(
                        "or",
                        isBeforeEnd(other, first),
                        call("and", isOpen(first), unknown),
                        call("and", isOpen(second), unknown)),
                call("not", call("or", isOpen(first), isOpen(second))),
                Literals.of(true, DataType.BOOLEAN),
                unknown);
    }

    private static RexNode isBeforeEnd(RexNode moment, List<RexNode> period) {
        return call("<", moment, call("greatest", period));
    }

    private static RexNode isOpen(List<RexNode> period) {
        return call("or", call("is null", period.get(0)), call("is null", period.get(1)));
    }

    private static RexNode bin(String name, List<RexNode> operands) {
        RexNode stride = Expressions.cast(operands.get(0), DataType.INTERVAL);
        if (!(Literals.valueIfConstant(stride) instanceof Interval span)) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "date_bin is supported only with a constant interval.");
        }
        if (span.months() != 0 || span.days() * (double) MICROS_A_DAY + (double) span.micros() <= 0) {
            throw new WeftException(
                    ErrorCode.BAD_VALUE,
                    "date_bin needs a positive interval without months. For months, use date_trunc.");
        }
        return Signatures.resolve(name, List.of(stride, operands.get(1), operands.get(2)));
    }

    /** From years, months, weeks, days, hours, minutes and seconds. */
    private static RexNode make(List<RexNode> counts) {
        List<String> units = List.of("year", "month", "week", "day", "hour", "minute", "second");
        RexNode sum = Literals.of(new Interval(0, 0, 0), DataType.INTERVAL);
        for (int i = 0; i < units.size(); i++) {
            sum = call(
                    "+",
                    sum,
                    call("*", Literals.of(TimeText.interval("1 " + units.get(i)), DataType.INTERVAL), counts.get(i)));
        }
        return sum;
    }
}
