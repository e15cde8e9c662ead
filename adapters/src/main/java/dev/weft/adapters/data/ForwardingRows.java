package dev.weft.adapters.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that are some other rows, but for what an implementation overrides. */
public interface ForwardingRows extends Rows {
    /** The rows beneath. */
    Rows rows();

    @Override
    default List<Field> fields() {
        return rows().fields();
    }

    @Override
    default boolean next() {
        return rows().next();
    }

    @Override
    default @Nullable Object get(int column) {
        return rows().get(column);
    }

    @Override
    default void close() {
        rows().close();
    }
}
