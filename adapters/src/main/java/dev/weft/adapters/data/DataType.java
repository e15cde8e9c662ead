package dev.weft.adapters.data;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column, whatever store it lies in. Only decimals have a precision and scale, only arrays an element.
 *
 * @param trimmed whether a decimal's scale is only the largest among its values, which then read without the zeros
 *     that would pad them
 */
public record DataType(
        Kind kind,
        int precision,
        int scale,
        boolean trimmed,
        @Nullable DataType element) {
    public static final int MAX_PRECISION = 38;

    public static final DataType BOOLEAN = of(Kind.BOOLEAN);
    public static final DataType SMALLINT = of(Kind.SMALLINT);
    public static final DataType INTEGER = of(Kind.INTEGER);
    public static final DataType BIGINT = of(Kind.BIGINT);
    public static final DataType REAL = of(Kind.REAL);
    public static final DataType DOUBLE = of(Kind.DOUBLE);
    public static final DataType TEXT = of(Kind.TEXT);
    public static final DataType JSON = of(Kind.JSON);
    public static final DataType BYTES = of(Kind.BYTES);
    public static final DataType DATE = of(Kind.DATE);
    public static final DataType TIME = of(Kind.TIME);
    public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final DataType TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
    public static final DataType INTERVAL = of(Kind.INTERVAL);

    /** Each kind names the Java class of its values in {@link Rows}. */
    public enum Kind {
        /** {@code Boolean}. */
        BOOLEAN,
        /** {@code Long}, as for every integer. */
        SMALLINT,
        /** {@code Long}. */
        INTEGER,
        /** {@code Long}. */
        BIGINT,
        /** {@code BigDecimal}. */
        DECIMAL,
        /** {@code Float}. */
        REAL,
        /** {@code Double}. */
        DOUBLE,
        /** {@code String}. */
        TEXT,
        /** {@code String}, holding one JSON value. */
        JSON,
        /** {@code byte[]}. */
        BYTES,
        /** {@code LocalDate}. */
        DATE,
        /** {@code LocalTime}, to the microsecond. */
        TIME,
        /** {@code LocalDateTime}, to the microsecond. */
        TIMESTAMP,
        /** {@code Instant}, to the microsecond. */
        TIMESTAMPTZ,
        /** {@link Interval}. */
        INTERVAL,
        /** {@code List}, which may hold nulls. */
        ARRAY
    }

    /** The type of a kind that has neither digits nor elements. */
    public static DataType of(Kind kind) {
        return new DataType(kind, 0, 0, false, null);
    }

    public static DataType decimal(int precision, int scale) {
        return decimal(precision, scale, false);
    }

    public static DataType decimal(int precision, int scale, boolean trimmed) {
        return new DataType(Kind.DECIMAL, precision, scale, trimmed, null);
    }

    public static DataType trimmedDecimal(int precision, int scale) {
        return decimal(precision, scale, true);
    }

    public static DataType arrayOf(DataType element) {
        return new DataType(Kind.ARRAY, 0, 0, false, element);
    }

    /** The type of an array's elements. */
    public DataType elementType() {
        return requireNonNull(element, "only an array has elements");
    }

    /** The digits that a decimal has before its point. */
    public int wholeDigits() {
        return precision - scale;
    }

    public boolean isInteger() {
        return kind == Kind.SMALLINT || kind == Kind.INTEGER || kind == Kind.BIGINT;
    }

    public boolean isNumber() {
        return isInteger() || kind == Kind.DECIMAL || kind == Kind.REAL || kind == Kind.DOUBLE;
    }

    /** Whether values are points on the calendar: dates and timestamps. */
    public boolean isTemporal() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
    }

    /** The name that a {@code CAST} accepts. */
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "decimal(" + precision + "," + scale + ")";
            case ARRAY -> elementType() + "[]";
            case BYTES -> "bytea";
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
    }
}
