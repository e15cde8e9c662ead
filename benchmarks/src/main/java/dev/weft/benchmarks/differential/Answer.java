package dev.weft.benchmarks.differential;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's rows. Numbers are equal by value: exactly, or to 12 digits where either is a double. */
record Answer(List<List<@Nullable Object>> rows) {
    private static final double TOLERANCE = 1e-12;
    private static final MathContext SORTED_BY = new MathContext(7);

    private record Line(String key, List<@Nullable Object> row) {}

    static Answer of(ResultSet result) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        List<String> types = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            types.add(result.getMetaData().getColumnTypeName(column));
        }
        while (result.next()) {
            List<@Nullable Object> row = new ArrayList<>();
            for (String type : types) {
                int column = row.size() + 1;
                Object value = switch (type) {
                    case "date" -> result.getObject(column, LocalDate.class);
                    case "timestamp" -> result.getObject(column, LocalDateTime.class);
                    case "timestamptz" -> result.getObject(column, OffsetDateTime.class);
                    default -> result.getObject(column);
                };
                row.add(value instanceof Array array ? Arrays.asList((Object[]) array.getArray()) : value);
            }
            rows.add(row);
        }
        return new Answer(rows);
    }

    /** In words, the first way in which another answer is not this one. */
    Optional<String> differenceOf(Answer other, boolean ordered) {
        List<Line> expected = lines(ordered);
        List<Line> actual = other.lines(ordered);
        for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
            if (i >= expected.size()
                    || i >= actual.size()
                    || !same(expected.get(i).row(), actual.get(i).row())) {
                return Optional.of("expected " + expected.size() + " rows, got " + actual.size() + "; row " + (i + 1)
                        + " should be " + shown(expected, i) + " but is " + shown(actual, i));
            }
        }
        return Optional.empty();
    }

    private static String shown(List<Line> lines, int place) {
        return place < lines.size() ? lines.get(place).row().toString() : "absent";
    }

    /** Rows are paired by their rounded values, and then by the digits that rounding hid. */
    private List<Line> lines(boolean ordered) {
        List<Line> lines = new ArrayList<>();
        for (List<@Nullable Object> row : rows) {
            lines.add(new Line(ordered ? "" : text(row, SORTED_BY) + text(row, new MathContext(13)), row));
        }
        lines.sort(Comparator.comparing(Line::key));
        return lines;
    }

    private static boolean same(List<@Nullable Object> expected, List<@Nullable Object> actual) {
        return expected.size() == actual.size()
                && IntStream.range(0, expected.size()).allMatch(i -> sameValue(expected.get(i), actual.get(i)));
    }

    private static boolean sameValue(@Nullable Object expected, @Nullable Object actual) {
        if (expected instanceof Number first
                && actual instanceof Number second
                && (first instanceof Double || second instanceof Double)) {
            return Math.abs(first.doubleValue() - second.doubleValue()) <= TOLERANCE * Math.abs(first.doubleValue());
        }
        return text(expected, MathContext.UNLIMITED).equals(text(actual, MathContext.UNLIMITED));
    }

    private static String text(@Nullable Object value, MathContext digits) {
        if (value instanceof Number number) {
            return new BigDecimal(number.toString(), digits)
                    .stripTrailingZeros()
                    .toString();
        } else if (value instanceof List<?> elements) {
            return elements.stream().map(each -> text(each, digits)).collect(Collectors.joining(",", "[", "]"));
        } else if (value instanceof OffsetDateTime time) {
            return time.toInstant().toString();
        }
        return value instanceof String string ? "'" + string + "'" : String.valueOf(value);
    }
}
