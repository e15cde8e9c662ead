package dev.weft.adapters.data;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** Converts between values and the whole numbers in which they travel: see {@code RowSink.putLong}. */
public final class ValueCoding {
    private static final long MICROS_A_SECOND = 1_000_000;
    private static final long NANOS_A_MICRO = 1000;

    private ValueCoding() {}

    /** An integer, date, time or timestamp as its whole number. */
    public static long toLong(Object value) {
        if (value instanceof LocalDate date) {
            return date.toEpochDay();
        } else if (value instanceof LocalTime time) {
            return time.toNanoOfDay() / NANOS_A_MICRO;
        } else if (value instanceof LocalDateTime timestamp) {
            return toLong(timestamp.toInstant(ZoneOffset.UTC));
        } else if (value instanceof Instant instant) {
            return Math.multiplyExact(instant.getEpochSecond(), MICROS_A_SECOND) + instant.getNano() / NANOS_A_MICRO;
        }
        return ((Number) value).longValue();
    }

    public static Object fromLong(long value, DataType type) {
        return switch (type.kind()) {
            case DECIMAL -> decimal(BigDecimal.valueOf(value, type.scale()), type);
            case DATE -> LocalDate.ofEpochDay(value);
            case TIME -> LocalTime.MIDNIGHT.plus(value, ChronoUnit.MICROS);
            case TIMESTAMP -> LocalDateTime.ofInstant(Instant.EPOCH.plus(value, ChronoUnit.MICROS), ZoneOffset.UTC);
            case TIMESTAMPTZ -> Instant.EPOCH.plus(value, ChronoUnit.MICROS);
            default -> value;
        };
    }

    /** A decimal with the digits after the point that its type shows. */
    public static BigDecimal decimal(BigDecimal value, DataType type) {
        return value.setScale(
                type.trimmed() ? Math.max(0, value.stripTrailingZeros().scale()) : type.scale());
    }
}
