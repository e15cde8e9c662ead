package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. */
final class ResultRows implements Rows {
    private final List<Field> fields;
    private final Execution execution;
    private final ArrowReader reader;
    private List<FieldVector> vectors = List.of();
    private int size;
    private int row;
    private boolean complete;
    private boolean closed;

    ResultRows(List<Field> fields, Execution execution, ArrowReader reader) {
        this.fields = fields;
        this.execution = execution;
        this.reader = reader;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean next() {
        for (row++; row >= size; row = 0) {
            if (complete || !loadBatch()) {
                return false;
            }
        }
        return true;
    }

    private boolean loadBatch() {
        if (closed) {
            throw new IllegalStateException("The rows are closed");
        }
        try {
            boolean more = reader.loadNextBatch();
            execution.checkComplete();
            if (more) {
                vectors = reader.getVectorSchemaRoot().getFieldVectors();
                size = reader.getVectorSchemaRoot().getRowCount();
            } else {
                complete = true;
                close();
            }
            return more;
        } catch (IOException e) {
            throw execution.failure(e);
        }
    }

    @Override
    public @Nullable Object get(int column) {
        return ArrowValues.get(vectors.get(column), fields.get(column).type(), row);
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        size = 0;
        try (execution) {
            // The engine waits for its threads, and one of them may be computing, or waiting for a feed.
            execution.interrupt();
            reader.close();
        } catch (IOException e) {
            throw EngineFailures.translate(e);
        }
    }
}
