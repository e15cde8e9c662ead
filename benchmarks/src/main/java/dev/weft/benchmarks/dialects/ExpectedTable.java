package dev.weft.benchmarks.dialects;

import com.google.common.base.Ascii;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An annotation's names and cells, which are text, against Weft's typed values. It uses none of Weft's own readers. */
final class ExpectedTable {
    private static final Set<String> MISSING = Set.of("na", "n/a", "nan", "null", "-");
    private static final List<DateTimeFormatter> DATES = Stream.of("uuuu-MM-dd", "d/M/uuuu", "M/d/uuuu", "d-MMM-uu")
            .map(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.US))
            .toList();

    private final List<String> names;
    private final List<List<String>> rows;
    private final int width;

    /** Blank rows, and columns at the right with neither name nor value, are no part of the table. */
    ExpectedTable(List<List<String>> lines) {
        this.names = lines.get(0);
        this.rows = lines.stream().skip(1).filter(row -> extent(row) > 0).toList();
        this.width = lines.stream().mapToInt(ExpectedTable::extent).max().orElse(0);
    }

    /** Empty if the table is the same. Else the counts that differ, and the first name and cells that do. */
    List<String> differences(List<String> readNames, List<List<@Nullable Object>> read) {
        List<String> differences = new ArrayList<>();
        if (readNames.size() != width || read.size() != rows.size()) {
            differences.add(
                    read.size() + " rows of " + readNames.size() + " columns, not " + rows.size() + " of " + width);
        }
        int columns = Math.min(width, readNames.size());
        IntStream.range(0, columns)
                .filter(column -> !isName(readNames.get(column), column))
                .limit(1)
                .forEach(column -> differences.add("the name " + contrast(readNames.get(column), cell(names, column))));
        IntStream.range(0, columns)
                .mapToObj(column -> DATES.stream()
                        .map(dates -> wrongRows(read, column, dates))
                        .min(Comparator.comparingInt(List::size))
                        .filter(wrong -> !wrong.isEmpty())
                        .map(wrong -> wrong.size() + " cells of column " + (column + 1) + ", first "
                                + contrast(read.get(wrong.get(0)).get(column), cell(rows.get(wrong.get(0)), column))))
                .flatMap(Optional::stream)
                .limit(3)
                .forEach(differences::add);
        return differences;
    }

    private boolean isName(String read, int column) {
        String name = cell(names, column).strip();
        if (name.isEmpty()) {
            return read.equals("column" + (column + 1));
        }
        boolean repeated = names.subList(0, column).stream().map(String::strip).anyMatch(name::equals);
        return repeated ? read.matches(Pattern.quote(name) + "_\\d+") : read.equals(name);
    }

    /** One format of dates must fit the whole column. */
    private List<Integer> wrongRows(List<List<@Nullable Object>> read, int column, DateTimeFormatter dates) {
        return IntStream.range(0, Math.min(read.size(), rows.size()))
                .filter(row -> !isSame(read.get(row).get(column), cell(rows.get(row), column), dates))
                .boxed()
                .toList();
    }

    private static boolean isSame(@Nullable Object value, String expected, DateTimeFormatter dates) {
        String text = expected.strip();
        try {
            if (value == null) {
                return text.isEmpty() || MISSING.contains(text.toLowerCase(Locale.ROOT));
            }
            if (value instanceof Double binary) {
                return binary == Double.parseDouble(text);
            }
            if (value instanceof Number) {
                return new BigDecimal(value.toString()).compareTo(new BigDecimal(text.replace(",", ""))) == 0;
            }
            if (value instanceof LocalDate) {
                return value.equals(LocalDate.parse(text, dates));
            }
            return value instanceof Boolean ? text.equalsIgnoreCase(value.toString()) : value.equals(expected);
        } catch (NumberFormatException | DateTimeParseException other) {
            return false;
        }
    }

    private static String contrast(@Nullable Object read, String expected) {
        return "[" + shown(String.valueOf(read)) + "], not [" + shown(expected) + "]";
    }

    private static String shown(String text) {
        return Ascii.truncate(text, 50, "...").replaceAll("\\p{Cc}", "\uFFFD");
    }

    private static String cell(List<String> row, int column) {
        return column < row.size() ? row.get(column) : "";
    }

    private static int extent(List<String> row) {
        return IntStream.range(0, row.size())
                        .filter(i -> !row.get(i).isBlank())
                        .max()
                        .orElse(-1)
                + 1;
    }
}
