package dev.weft.benchmarks.differential;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression can use.
 *
 * @param identity columns in which no two different rows agree
 * @param rows about how often the expression is computed, by which queries are kept cheap
 */
record Scope(List<Column> columns, List<String> identity, double rows) {
    static final Scope NONE = new Scope(List.of(), List.of(), 1);

    /** A key is a table's column that has an index and few rows for a value. */
    record Column(String sql, Type type, boolean key) {}

    List<String> of(Type type) {
        return columns.stream()
                .filter(column -> column.type() == type)
                .map(Column::sql)
                .toList();
    }

    List<Column> keys() {
        return columns.stream().filter(Column::key).toList();
    }

    Scope with(Scope other, double joinedRows) {
        return new Scope(
                Stream.concat(columns.stream(), other.columns.stream()).toList(),
                Stream.concat(identity.stream(), other.identity.stream()).toList(),
                joinedRows);
    }
}
