package dev.weft.adapters.data;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that an iterator gives. */
final class IteratedRows implements Rows {
    private final List<Field> fields;
    private final Iterator<? extends List<? extends @Nullable Object>> rows;
    private List<? extends @Nullable Object> current = List.of();

    IteratedRows(List<Field> fields, Iterator<? extends List<? extends @Nullable Object>> rows) {
        this.fields = List.copyOf(fields);
        this.rows = rows;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean next() {
        if (!rows.hasNext()) {
            return false;
        }
        current = rows.next();
        return true;
    }

    @Override
    public @Nullable Object get(int column) {
        return current.get(column);
    }

    @Override
    public void close() {}
}
