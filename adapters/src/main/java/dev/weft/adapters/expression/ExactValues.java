package dev.weft.adapters.expression;

import dev.weft.adapters.data.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;

/** Says a number or a point in time in another type, where that loses nothing. */
public final class ExactValues {
    private ExactValues() {}

    /** The same value as one of the given type, or empty if the type has no such value. */
    public static Optional<Object> as(Object value, DataType type) {
        if (value instanceof Long whole) {
            return number(BigDecimal.valueOf(whole), type);
        }
        if (value instanceof BigDecimal decimal) {
            return number(decimal, type);
        }
        if (value instanceof LocalDate date) {
            return time(date.atStartOfDay(), type);
        }
        if (value instanceof Instant instant) {
            return time(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), type);
        }
        return value instanceof LocalDateTime timestamp ? time(timestamp, type) : Optional.empty();
    }

    private static Optional<Object> number(BigDecimal value, DataType type) {
        try {
            return switch (type.kind()) {
                case SMALLINT -> Optional.of((long) value.shortValueExact());
                case INTEGER -> Optional.of((long) value.intValueExact());
                case BIGINT -> Optional.of(value.longValueExact());
                case DECIMAL ->
                    Optional.<Object>of(value.setScale(type.scale()))
                            .filter(scaled -> ((BigDecimal) scaled).precision() <= type.precision());
                default -> Optional.empty();
            };
        } catch (ArithmeticException doesNotFit) {
            return Optional.empty();
        }
    }

    private static Optional<Object> time(LocalDateTime value, DataType type) {
        return switch (type.kind()) {
            case DATE ->
                value.toLocalTime().equals(LocalTime.MIDNIGHT) ? Optional.of(value.toLocalDate()) : Optional.empty();
            case TIMESTAMP -> Optional.of(value);
            case TIMESTAMPTZ -> Optional.of(value.toInstant(ZoneOffset.UTC));
            default -> Optional.empty();
        };
    }
}
