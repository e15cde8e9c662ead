package dev.weft.mediator.sql.syntax;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.LiteralText;
import dev.weft.adapters.expression.Literals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Makes constants of the values of parameters, so that plans and stores treat them as any other constant. */
final class ParameterValues {
    private static final Map<Class<?>, DataType> TYPES = Map.ofEntries(
            Map.entry(Boolean.class, DataType.BOOLEAN),
            Map.entry(Byte.class, DataType.SMALLINT),
            Map.entry(Short.class, DataType.SMALLINT),
            Map.entry(Integer.class, DataType.INTEGER),
            Map.entry(Long.class, DataType.BIGINT),
            Map.entry(Float.class, DataType.REAL),
            Map.entry(Double.class, DataType.DOUBLE),
            Map.entry(byte[].class, DataType.BYTES),
            Map.entry(LocalDate.class, DataType.DATE),
            Map.entry(LocalTime.class, DataType.TIME),
            Map.entry(LocalDateTime.class, DataType.TIMESTAMP),
            Map.entry(Instant.class, DataType.TIMESTAMPTZ),
            Map.entry(Interval.class, DataType.INTERVAL));

    private ParameterValues() {}

    static RexNode constant(@Nullable Object value) {
        if (value == null) {
            return Literals.untypedNull();
        } else if (value instanceof String text) {
            return Literals.quoted(text);
        } else if (value instanceof BigDecimal || value instanceof BigInteger) {
            return Literals.decimal(LiteralText.number(value.toString()));
        } else if (value instanceof List<?> elements) {
            return array(elements);
        }
        DataType type = TYPES.get(value.getClass());
        if (type == null) {
            throw invalidArgument(
                    "A parameter must be a number, text, truth value, date, time, bytes, list or null, but one is a "
                            + value.getClass().getSimpleName() + ".");
        }
        return Literals.of(toTheMicrosecond(value), type);
    }

    /** An empty one has no type until it meets one. */
    private static RexNode array(List<?> elements) {
        if (elements.stream().anyMatch(List.class::isInstance)) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "An array of arrays is not supported.");
        }
        return elements.isEmpty()
                ? Literals.quoted("{}")
                : Expressions.call(
                        "array",
                        elements.stream().map(ParameterValues::constant).toList());
    }

    private static Object toTheMicrosecond(Object value) {
        return value instanceof Temporal time && time.isSupported(ChronoField.MICRO_OF_SECOND)
                ? time.with(ChronoField.MICRO_OF_SECOND, time.getLong(ChronoField.MICRO_OF_SECOND))
                : value;
    }
}
