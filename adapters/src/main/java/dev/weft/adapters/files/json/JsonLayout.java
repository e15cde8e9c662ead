package dev.weft.adapters.files.json;

import dev.weft.adapters.documents.FieldPath;
import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.source.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What reading every record of a JSON file showed.
 *
 * @param wrapped the path to the array of records, or none if they are at the top
 */
record JsonLayout(FieldPath wrapped, List<Placed> placed, long rows, List<String> notes) implements Layout {
    /**
     * A column and its place in a record.
     *
     * @param split whether objects at the path are no part of the column
     * @param notation that of the dates in its strings; null if they are in ISO 8601, or there are none
     */
    record Placed(
            FieldPath path,
            Column column,
            boolean split,
            @Nullable Notation notation) {}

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
        return new Placed(found.path(), wanted, found.split(), found.column().equals(wanted) ? found.notation() : null);
    }
}
