package dev.weft.adapters.documents;

import org.jspecify.annotations.Nullable;

/**
 * Walks the fields of one object, or the elements of one array.
 *
 * @param <T> the store's types of values
 */
public interface Cursor<T> {
    boolean next();

    /** The current field's key. */
    String name();

    T type();

    /** A cursor over the current value, which is an object or an array. */
    Cursor<T> enter();

    /** The current value, which is neither, as a {@code Tally} takes it. */
    @Nullable
    Object scalar();
}
