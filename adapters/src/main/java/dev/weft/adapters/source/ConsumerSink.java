package dev.weft.adapters.source;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.ValueCoding;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands each value that is not NULL to its column's consumer, however it was put. */
public record ConsumerSink(List<Column> columns, List<Consumer<Object>> consumers, Runnable onEndOfRow)
        implements RowSink {
    @Override
    public void put(int column, @Nullable Object value) {
        if (value != null) {
            consumers.get(column).accept(value);
        }
    }

    @Override
    public void putLong(int column, long value) {
        put(column, ValueCoding.fromLong(value, columns.get(column).type()));
    }

    @Override
    public void putDouble(int column, double value) {
        put(column, value);
    }

    @Override
    public void putBytes(int column, byte[] bytes, int offset, int length) {
        put(
                column,
                columns.get(column).type().equals(DataType.BYTES)
                        ? Arrays.copyOfRange(bytes, offset, offset + length)
                        : new String(bytes, offset, length, StandardCharsets.UTF_8));
    }

    @Override
    public RowSink fork() {
        throw new UnsupportedOperationException("A file is read in order, on one thread");
    }

    @Override
    public void endRow() {
        onEndOfRow.run();
    }
}
