package dev.weft.mediator.inspect;

import dev.weft.adapters.data.Rows;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One source cell behind a cell of a result.
 *
 * @param value what the query made use of
 * @param part {@code value}, {@code join} or {@code filter}
 * @param why the evidence against it, or ""
 */
public record SourceCell(
        String table,
        String row,
        String column,
        @Nullable String value,
        double cleanliness,
        String part,
        String why,
        Optional<String> suggestion) {
    /** The current row of those that {@link Inspections#why} gives. */
    public static SourceCell of(Rows rows) {
        return new SourceCell(
                text(rows, 0),
                text(rows, 1),
                text(rows, 2),
                (String) rows.get(3),
                ((Number) Objects.requireNonNull(rows.get(4))).doubleValue(),
                text(rows, 5),
                text(rows, 6),
                Optional.ofNullable((String) rows.get(7)));
    }

    private static String text(Rows rows, int column) {
        return Objects.toString(rows.get(column), "");
    }
}
