package dev.weft.adapters.trino.client;

import com.google.common.base.Splitter;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.data.ValueCoding;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns the driver's values into Weft's. Dates and times are parsed from the cluster's own text, since the driver's
 * objects pass through the JVM's zone and the Julian calendar.
 */
final class ResultValues {
    private ResultValues() {}

    static @Nullable Object read(ResultSet rows, int column, DataType type) throws SQLException {
        Object value = isParsed(type.element() == null ? type : type.elementType())
                ? rows.getString(column)
                : rows.getObject(column);
        return convert(value instanceof Array array ? Arrays.asList((Object[]) array.getArray()) : value, type);
    }

    private static boolean isParsed(DataType type) {
        return type.isTemporal() || type.kind() == DataType.Kind.TIME || type.kind() == DataType.Kind.INTERVAL;
    }

    private static @Nullable Object convert(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN, BYTES, TEXT, JSON -> value;
            case SMALLINT, INTEGER, BIGINT ->
                value instanceof BigDecimal exact ? exact.longValueExact() : ((Number) value).longValue();
            case REAL -> ((Number) value).floatValue();
            case DOUBLE -> ((Number) value).doubleValue();
            case DECIMAL ->
                ValueCoding.decimal(value instanceof BigDecimal exact ? exact : new BigDecimal(value.toString()), type);
            case DATE -> date((String) value);
            case TIME -> LocalTime.parse((String) value);
            case TIMESTAMP -> timestamp((String) value);
            case TIMESTAMPTZ -> timestamp((String) value).toInstant(ZoneOffset.UTC);
            case INTERVAL -> interval((String) value);
            case ARRAY -> array(value, type.elementType());
        };
    }

    private static List<@Nullable Object> array(Object value, DataType element) {
        List<@Nullable Object> values = new ArrayList<>();
        if (value instanceof String listed) {
            for (String each : Splitter.on(", ").omitEmptyStrings().split(StringUtils.strip(listed, "[]"))) {
                values.add(each.equals("null") ? null : convert(each, element));
            }
        } else if (isParsed(element)) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "Weft cannot fetch arrays of arrays of " + element + ".");
        } else {
            ((List<?>) value).forEach(each -> values.add(convert(each, element)));
        }
        return values;
    }

    /** A year may have a sign, and more than four digits. */
    private static LocalDate date(String text) {
        int end = text.length();
        return LocalDate.of(
                Integer.parseInt(text, 0, end - 6, 10),
                Integer.parseInt(text, end - 5, end - 3, 10),
                Integer.parseInt(text, end - 2, end, 10));
    }

    private static LocalDateTime timestamp(String text) {
        int space = text.indexOf(' ');
        return date(text.substring(0, space)).atTime(LocalTime.parse(text.substring(space + 1)));
    }

    /** Either {@code 1-2} for years and months, or {@code 3 04:05:06.789}. A sign holds for all parts. */
    private static Interval interval(String text) {
        int sign = text.startsWith("-") ? -1 : 1;
        List<String> parts = Splitter.onPattern("[- ]").omitEmptyStrings().splitToList(text);
        int first = Integer.parseInt(parts.get(0));
        if (!text.contains(":")) {
            return new Interval(sign * (first * 12 + Integer.parseInt(parts.get(1))), 0, 0);
        }
        return new Interval(0, sign * first, sign * ValueCoding.toLong(LocalTime.parse(parts.get(1))));
    }
}
