package dev.weft.integration.sources;

import java.util.List;
import java.util.stream.Stream;

/**
 * A table that every kind of store can hold.
 *
 * @param columns each a name, a space, and one of bigint, double, decimal, text, boolean, date and timestamptz
 * @param rows values as text, parted by {@code |}, with {@code ~} for NULL
 */
record TestTable(String name, List<String> columns, List<String> rows) {
    static final String NULL = "~";

    static TestTable of(String name, String columns, String rows) {
        return new TestTable(
                name, List.of(columns.split(", ", -1)), rows.lines().toList());
    }

    List<String> names() {
        return columns.stream()
                .map(column -> column.substring(0, column.lastIndexOf(' ')))
                .toList();
    }

    List<String> types() {
        return columns.stream()
                .map(column -> column.substring(column.lastIndexOf(' ') + 1))
                .toList();
    }

    List<List<String>> values() {
        return rows.stream()
                .map(row -> Stream.of(row.split("\\|", -1)).map(String::strip).toList())
                .toList();
    }
}
