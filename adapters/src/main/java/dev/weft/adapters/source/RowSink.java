package dev.weft.adapters.source;

import org.jspecify.annotations.Nullable;

/**
 * Takes a fragment's rows, one at a time, into Arrow batches. Columns count from 0 and may be put in any order, each
 * at most once per row. One that is not put is NULL. The typed methods are fast ways to say what {@link #put} says.
 */
public interface RowSink {
    /** Any value, of the class that the column's {@code DataType.Kind} names. A decimal must fit without rounding. */
    void put(int column, @Nullable Object value);

    /**
     * An integer; a decimal's unscaled value at the column's scale; a date's days since 1970; a time's microseconds
     * since midnight; or a timestamp's microseconds since 1970.
     */
    void putLong(int column, long value);

    /** A real or a double. */
    void putDouble(int column, double value);

    /** Bytes, or text or JSON as valid UTF-8. */
    void putBytes(int column, byte[] bytes, int offset, int length);

    /** A sink for another thread, whose rows join these in no set order. Its last row must end before the fetch does. */
    RowSink fork();

    /** Ends the row. It blocks while the engine is behind, and throws once no more rows are wanted. */
    void endRow();
}
