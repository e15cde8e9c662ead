package dev.weft.web.jdbc;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Values as the protocol carries them: dates as days, and times as milliseconds on a clock that has no zone. */
final class JdbcValues {
    private static final int LAST_YEAR = 9999;

    private JdbcValues() {}

    static @Nullable Object forDriver(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case DATE -> printable((LocalDate) value).toEpochDay();
            case TIME -> ((LocalTime) value).get(ChronoField.MILLI_OF_DAY);
            case TIMESTAMP -> {
                LocalDateTime time = (LocalDateTime) value;
                yield printable(time.toLocalDate())
                        .atTime(time.toLocalTime())
                        .toInstant(ZoneOffset.UTC)
                        .toEpochMilli();
            }
            case TIMESTAMPTZ, INTERVAL -> value.toString();
            case ARRAY -> elements((List<?>) value, type.elementType());
            default -> value;
        };
    }

    private static List<@Nullable Object> elements(List<?> array, DataType type) {
        List<@Nullable Object> sent = new ArrayList<>();
        for (Object element : array) {
            sent.add(element != null && JdbcType.isTextInArrays(type) ? element.toString() : forDriver(element, type));
        }
        return sent;
    }

    /** The driver prints the last four digits of any year. */
    private static LocalDate printable(LocalDate date) {
        if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
            throw new WeftException(
                    ErrorCode.BAD_VALUE,
                    "The JDBC driver cannot show the date " + date + ", which is outside the years 1 to " + LAST_YEAR
                            + ". Cast the column to text.");
        }
        return date;
    }

    /** The values of a statement's parameters. The driver sends null for one that was never set. */
    static List<@Nullable Object> parameters(List<@Nullable TypedValue> given) {
        List<@Nullable Object> values = new ArrayList<>();
        for (TypedValue value : given) {
            if (value == null) {
                throw invalidArgument("Parameter " + (values.size() + 1) + " has no value. Set it first.");
            }
            values.add(fromDriver(value));
        }
        return values;
    }

    private static @Nullable Object fromDriver(TypedValue typed) {
        Object value = typed.value;
        if (value == null) {
            return null;
        }
        return switch (typed.type) {
            case JAVA_SQL_DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
            case JAVA_SQL_TIME -> LocalTime.MIDNIGHT.plus(((Number) value).longValue(), ChronoUnit.MILLIS);
            case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
                LocalDateTime.ofInstant(Instant.ofEpochMilli(((Number) value).longValue()), ZoneOffset.UTC);
            case BYTE_STRING -> Base64.getDecoder().decode((String) value);
            case CHARACTER, PRIMITIVE_CHAR -> value.toString();
            case ARRAY -> array((List<?>) value, typed.componentType);
            default -> value;
        };
    }

    /** In protobuf each element tells its type, and in JSON only the array does. */
    private static List<@Nullable Object> array(List<?> elements, Rep type) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object element : elements) {
            values.add(
                    fromDriver(element instanceof TypedValue typed ? typed : TypedValue.create(type.name(), element)));
        }
        return values;
    }
}
