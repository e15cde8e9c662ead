package dev.weft.adapters.files.text;

import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.source.Column;
import java.util.List;

/**
 * All that was settled about a CSV file.
 *
 * @param width the number of fields in a whole row, hidden columns included
 * @param placed the columns that the selection shows
 */
record CsvLayout(
        String encoding, char delimiter, boolean header, int width, List<Placed> placed, long rows, List<String> notes)
        implements Layout {

    /**
     * A column and its place in a row.
     *
     * @param alwaysQuoted whether the writer quoted every field of it, so that {@code ""} is how it wrote NULL
     */
    record Placed(int position, Column column, boolean alwaysQuoted) {}

    @Override
    public List<Column> columns() {
        return placed.stream().map(Placed::column).toList();
    }

    /** The wanted column, at the place of the one that has its name. */
    Placed place(Column wanted) {
        Placed found = placed.stream()
                .filter(each -> each.column().name().equals(wanted.name()))
                .findFirst()
                .orElseThrow();
        return new Placed(found.position(), wanted, found.alwaysQuoted());
    }
}
