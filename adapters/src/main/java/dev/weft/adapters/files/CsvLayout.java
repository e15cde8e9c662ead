package dev.weft.adapters.files;

import dev.weft.adapters.source.Column;
import java.util.List;
import java.util.Optional;

/**
 * All that was settled about a CSV file.
 *
 * @param width the number of fields in a whole row, hidden columns included
 * @param columns those that the selection shows
 */
record CsvLayout(
        String encoding,
        char delimiter,
        boolean header,
        int width,
        List<Placed> columns,
        long rows,
        List<String> notes) {

    /**
     * A column and its place in a row.
     *
     * @param alwaysQuoted whether the writer quoted every field of it, so that {@code ""} is how it wrote NULL
     */
    record Placed(int position, Column column, boolean alwaysQuoted) {}

    Optional<Placed> find(Column column) {
        return columns.stream().filter(placed -> placed.column().equals(column)).findFirst();
    }
}
