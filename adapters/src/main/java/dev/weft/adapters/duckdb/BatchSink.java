package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.source.RowSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** Collects rows in Arrow batches. The first are small, so that a short answer costs little and comes soon. */
final class BatchSink implements RowSink, AutoCloseable {
    private static final int FIRST_ROWS = 512;
    private static final int MOST_ROWS = 16_384;
    private static final int MOST_BYTES = 4 << 20;

    private final List<Field> fields;
    private final List<BatchSink> forks = new ArrayList<>();
    private final VectorSchemaRoot root;
    private final FieldVector[] vectors;
    private final DataType[] types;
    private final Consumer<ArrowRecordBatch> out;
    private final Cancellation stopped;
    private int capacity = FIRST_ROWS;
    private int row;
    private long bytes;

    BatchSink(List<Field> fields, Consumer<ArrowRecordBatch> out, Cancellation stopped) {
        this.fields = fields;
        this.root = VectorSchemaRoot.create(ArrowTypes.schema(fields), ArrowTypes.MEMORY);
        this.vectors = root.getFieldVectors().toArray(FieldVector[]::new);
        this.types = fields.stream().map(Field::type).toArray(DataType[]::new);
        this.out = out;
        this.stopped = stopped;
        allocate();
    }

    @Override
    public void put(int column, @Nullable Object value) {
        if (value != null) {
            bytes += ArrowValues.set(vectors[column], types[column], row, value);
        }
    }

    @Override
    public void putLong(int column, long value) {
        ArrowValues.setLong(vectors[column], types[column], row, value);
    }

    @Override
    public void putDouble(int column, double value) {
        ArrowValues.setDouble(vectors[column], row, value);
    }

    @Override
    public void putBytes(int column, byte[] value, int offset, int length) {
        ((BaseVariableWidthVector) vectors[column]).setSafe(row, value, offset, length);
        bytes += length;
    }

    @Override
    public void endRow() {
        if (++row == capacity || bytes >= MOST_BYTES) {
            capacity = Math.min(MOST_ROWS, Math.max(FIRST_ROWS, row * 4));
            handOver();
            stopped.check();
            allocate();
        }
    }

    @Override
    public RowSink fork() {
        BatchSink fork = new BatchSink(fields, out, stopped);
        forks.add(fork);
        return fork;
    }

    /** Hands over the rows that are left. */
    void finish() {
        forks.forEach(BatchSink::finish);
        handOver();
    }

    private void handOver() {
        if (row > 0) {
            root.setRowCount(row);
            out.accept(new VectorUnloader(root).getRecordBatch());
            row = 0;
            bytes = 0;
        }
    }

    private void allocate() {
        for (FieldVector vector : vectors) {
            vector.clear();
            vector.setInitialCapacity(capacity);
            vector.allocateNew();
        }
    }

    @Override
    public void close() {
        forks.forEach(BatchSink::close);
        root.close();
    }
}
