package dev.weft.integration.language;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Interval;
import dev.weft.mediator.Result;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.postgresql.util.PGInterval;

/** Column names and rows, in a form that Weft's and PostgreSQL's results share. */
record Answer(List<String> names, List<String> rows) {
    private static final MathContext AGREED_DIGITS = new MathContext(12);

    static Answer of(Result result) {
        List<Field> fields = result.fields();
        List<String> rows = new ArrayList<>();
        for (List<?> row : result.toList()) {
            rows.add(IntStream.range(0, fields.size())
                    .mapToObj(i -> spelt(row.get(i), fields.get(i).type()))
                    .collect(Collectors.joining("|")));
        }
        return new Answer(fields.stream().map(Field::name).toList(), rows);
    }

    /** Weft's types say which numbers are exact. */
    static Answer of(ResultSet result, List<Field> fields) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        List<String> names = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            names.add(columns.getColumnLabel(i));
        }
        List<String> rows = new ArrayList<>();
        while (names.size() == fields.size() && result.next()) {
            List<String> row = new ArrayList<>();
            for (Field field : fields) {
                row.add(spelt(value(result, row.size() + 1), field.type()));
            }
            rows.add(String.join("|", row));
        }
        return new Answer(names, rows);
    }

    Answer sorted() {
        return new Answer(names, rows.stream().sorted().toList());
    }

    private static Object value(ResultSet result, int column) throws SQLException {
        Object value = result.getObject(column);
        if (value instanceof Array array) {
            List<Object> elements = new ArrayList<>();
            try (ResultSet rows = array.getResultSet()) {
                while (rows.next()) {
                    elements.add(value(rows, 2));
                }
            }
            return elements;
        }
        if (value instanceof PGInterval span) {
            long seconds = (span.getHours() * 60L + span.getMinutes()) * 60 + span.getWholeSeconds();
            return new Interval(
                    span.getYears() * 12 + span.getMonths(),
                    span.getDays(),
                    seconds * 1_000_000 + span.getMicroSeconds());
        }
        return switch (value == null ? "" : result.getMetaData().getColumnTypeName(column)) {
            case "date" -> result.getObject(column, LocalDate.class);
            case "time" -> result.getObject(column, LocalTime.class);
            case "timestamp" -> result.getObject(column, LocalDateTime.class);
            case "timestamptz" -> result.getObject(column, OffsetDateTime.class).toInstant();
            case "json", "jsonb", "uuid" -> result.getString(column);
            default -> value;
        };
    }

    private static String spelt(Object value, DataType type) {
        if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(element -> spelt(element, type.elementType()))
                    .toList()
                    .toString();
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            boolean exact = type.isInteger() || type.kind() == DataType.Kind.DECIMAL;
            return new BigDecimal(number.toString())
                    .round(exact ? MathContext.UNLIMITED : AGREED_DIGITS)
                    .stripTrailingZeros()
                    .toString();
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof String text ? "'" + text + "'" : String.valueOf(value);
    }
}
