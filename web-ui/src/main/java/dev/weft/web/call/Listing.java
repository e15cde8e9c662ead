package dev.weft.web.call;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Highlight;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a result, in memory.
 *
 * @param hasMore whether rows were left out
 */
public record Listing(List<Field> fields, List<Row> rows, boolean hasMore, List<String> notes) {
    public static final int USUAL_ROWS = 1_000;

    /** A row, whose values are asked for by their column's name. */
    public record Row(List<String> columns, List<@Nullable Object> values, List<Highlight> highlights) {
        public @Nullable Object get(String column) {
            return values.get(columns.indexOf(column));
        }

        /** As a table prints it; "" for NULL. */
        public String text(String column) {
            Object value = get(column);
            return value == null ? "" : Format.text(value);
        }

        /** 0 for NULL. */
        public double number(String column) {
            return get(column) instanceof Number number ? number.doubleValue() : 0;
        }

        /** The elements of an array. */
        public List<String> texts(String column) {
            return get(column) instanceof List<?> list
                    ? list.stream().map(String::valueOf).toList()
                    : List.of();
        }
    }

    public static Listing of(Result result) {
        return of(result, USUAL_ROWS);
    }

    /** All rows of a result that is known to be small. */
    public static Listing whole(Result result) {
        return of(result, Integer.MAX_VALUE);
    }

    /** Reads up to so many rows, and closes the result. */
    public static Listing of(Result result, int most) {
        try (result) {
            List<String> columns = result.fields().stream().map(Field::name).toList();
            List<Row> rows = new ArrayList<>();
            while (rows.size() < most && result.next()) {
                rows.add(new Row(columns, result.row(), result.highlights()));
            }
            return new Listing(result.fields(), rows, rows.size() == most && result.next(), result.notes());
        }
    }
}
