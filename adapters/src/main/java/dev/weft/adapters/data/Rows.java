package dev.weft.adapters.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream of rows, read once. Closing it early stops the work behind it. */
public interface Rows extends AutoCloseable {
    List<Field> fields();

    /**
     * Moves to the next row. Returns false only when the answer is complete: work that fails midway throws.
     *
     * @throws dev.weft.adapters.error.WeftException if the work fails
     */
    boolean next();

    /** The current row's value in a column, counted from 0, of the class that {@link DataType.Kind} names. */
    @Nullable
    Object get(int column);

    /** What a search matched in the current row, in order within each cell. */
    default List<Highlight> highlights() {
        return List.of();
    }

    @Override
    void close();

    /** A copy of the current row. */
    default List<@Nullable Object> row() {
        @Nullable Object[] values = new Object[fields().size()];
        Arrays.setAll(values, this::get);
        return Arrays.asList(values);
    }

    /** Reads all remaining rows into memory, and closes. */
    default List<List<@Nullable Object>> toList() {
        try (this) {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (next()) {
                rows.add(row());
            }
            return rows;
        }
    }

    /** Rows that are already at hand. */
    static Rows of(List<Field> fields, Iterable<? extends List<? extends @Nullable Object>> rows) {
        return new IteratedRows(fields, rows.iterator());
    }
}
