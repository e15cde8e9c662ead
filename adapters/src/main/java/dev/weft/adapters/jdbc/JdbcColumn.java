package dev.weft.adapters.jdbc;

import com.google.common.base.CharMatcher;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.ExactValues;
import dev.weft.adapters.source.Column;
import java.math.BigDecimal;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A column as the driver describes it, and how its values are read. What no type of Weft's holds whole is text.
 *
 * @param code one of {@link Types}
 * @param size its most digits or characters
 */
record JdbcColumn(Column column, int code, int size) {
    private static final int DOUBLE_BITS = 53;
    private static final int SECOND_PLACES = 6;

    /** {@code places} is negative if the driver does not say. */
    static JdbcColumn of(String name, int code, String nativeType, int size, int places, String comment) {
        boolean unsigned = isUnsigned(nativeType);
        DataType type = switch (code) {
            case Types.BOOLEAN -> DataType.BOOLEAN;
            case Types.BIT -> size <= 1 ? DataType.BOOLEAN : DataType.TEXT;
            case Types.TINYINT -> DataType.SMALLINT;
            case Types.SMALLINT -> unsigned ? DataType.INTEGER : DataType.SMALLINT;
            case Types.INTEGER -> unsigned ? DataType.BIGINT : DataType.INTEGER;
            case Types.BIGINT -> unsigned ? DataType.decimal(20, 0) : DataType.BIGINT;
            case Types.DECIMAL, Types.NUMERIC ->
                size >= 1 && size <= DataType.MAX_PRECISION && places >= 0 && places <= size
                        ? DataType.decimal(size, places)
                        : DataType.TEXT;
            case Types.REAL -> DataType.REAL;
            case Types.FLOAT -> size <= DOUBLE_BITS ? DataType.DOUBLE : DataType.TEXT;
            case Types.DOUBLE -> DataType.DOUBLE;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                nativeType.equalsIgnoreCase("uuid") ? DataType.TEXT : DataType.BYTES;
            case Types.DATE -> DataType.DATE;
            case Types.TIME -> endsAtMicros(places, size, "00:00:00.") ? DataType.TIME : DataType.TEXT;
            case Types.TIMESTAMP ->
                endsAtMicros(places, size, "2000-01-01 00:00:00.") ? DataType.TIMESTAMP : DataType.TEXT;
            case Types.TIMESTAMP_WITH_TIMEZONE ->
                endsAtMicros(places, size, "2000-01-01 00:00:00.+00:00") ? DataType.TIMESTAMPTZ : DataType.TEXT;
            default -> DataType.TEXT;
        };
        DataType mostly = type.equals(DataType.TEXT) && isFraction(code) ? DataType.DOUBLE : null;
        return new JdbcColumn(new Column(name, type, nativeType, mostly, comment), code, size);
    }

    /** Some drivers tell the places of a second only through the length of the printed value. */
    private static boolean endsAtMicros(int places, int size, String withoutPlaces) {
        return (places < 0 ? size - withoutPlaces.length() : places) <= SECOND_PLACES;
    }

    private static boolean isUnsigned(String nativeType) {
        return nativeType.matches("(?i).*unsigned.*|u\\w*int.*");
    }

    private static boolean isFraction(int code) {
        return code == Types.DECIMAL || code == Types.NUMERIC || code == Types.FLOAT;
    }

    /**
     * A constant as a parameter to compare the column with. A database may round one that the column could not hold, or
     * fail on it, so there is none for those. Nor for empty text, which Oracle takes for NULL.
     */
    Optional<Object> parameter(Object value) {
        DataType type = column.type();
        if (value instanceof String text) {
            boolean suits = code == Types.VARCHAR
                    || (code == Types.NVARCHAR && CharMatcher.ascii().matchesAllOf(text));
            return Optional.of(value)
                    .filter(any -> suits
                            && column.nativeType().matches("(?i).*(char|text|string).*")
                            && !text.isEmpty()
                            && text.length() <= size
                            && text.indexOf('\0') < 0);
        }
        if (value instanceof LocalDate date) {
            // Old dates pass through the Julian calendar in some drivers.
            return type.equals(DataType.DATE) && date.getYear() >= 1900 && date.getYear() <= 9999
                    ? Optional.of(java.sql.Date.valueOf(date))
                    : Optional.empty();
        }
        return type.isNumber() && !isUnsigned(column.nativeType())
                ? ExactValues.as(value, type)
                        .filter(number ->
                                code != Types.TINYINT || ((Long) number >= 0 && (Long) number <= Byte.MAX_VALUE))
                : Optional.empty();
    }

    /** The value in the current row, or an {@link ArithmeticException} if its declared type would have to round it. */
    @Nullable
    Object read(ResultSet row, int index) throws SQLException {
        Object value = switch (column.type().kind()) {
            case BOOLEAN -> row.getBoolean(index);
            case SMALLINT, INTEGER, BIGINT, DECIMAL -> exact(row.getObject(index));
            case REAL -> row.getFloat(index);
            case DOUBLE -> row.getDouble(index);
            case BYTES -> row.getBytes(index);
            case DATE ->
                modern(row, index, LocalDate.class, old -> old.getDate(index).toLocalDate());
            case TIME -> modern(row, index, LocalTime.class, old -> LocalTime.parse(old.getString(index)));
            case TIMESTAMP ->
                modern(
                        row,
                        index,
                        LocalDateTime.class,
                        old -> old.getTimestamp(index).toLocalDateTime());
            case TIMESTAMPTZ -> instant(row.getObject(index, OffsetDateTime.class));
            default -> text(row, index);
        };
        if (value instanceof TemporalAccessor time
                && time.isSupported(ChronoField.NANO_OF_SECOND)
                && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
            throw new ArithmeticException(value.toString());
        }
        return row.wasNull() ? null : value;
    }

    private @Nullable Object exact(@Nullable Object number) {
        if (number == null) {
            return null;
        }
        Object value =
                number instanceof Long || number instanceof BigDecimal ? number : new BigDecimal(number.toString());
        return ExactValues.as(value, column.type()).orElseThrow(() -> new ArithmeticException(number.toString()));
    }

    private @Nullable String text(ResultSet row, int index) throws SQLException {
        if (code == Types.CLOB || code == Types.NCLOB) {
            Clob text = row.getClob(index);
            return text == null ? null : text.getSubString(1, Math.toIntExact(text.length()));
        }
        if (code == Types.ARRAY) {
            java.sql.Array array = row.getArray(index);
            return array == null ? null : ArrayUtils.toString(array.getArray());
        }
        return code == Types.BINARY ? Objects.toString(row.getObject(index), null) : row.getString(index);
    }

    private static @Nullable Instant instant(@Nullable OffsetDateTime time) {
        return time == null ? null : time.toInstant();
    }

    /** The classes of {@code java.sql} pass through the JVM's zone, so they serve only where a driver has no others. */
    private static <T> @Nullable T modern(
            ResultSet row, int index, Class<T> type, JdbcConnection.Work<ResultSet, T> old) throws SQLException {
        try {
            return row.getObject(index, type);
        } catch (SQLException | UnsupportedOperationException | AbstractMethodError unsupported) {
            return row.getObject(index) == null ? null : old.run(row);
        }
    }
}
