package dev.weft.mediator.job;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.sql.ColumnLabels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows whose first has already arrived, so that a query that cannot even begin fails before anything is shown of it.
 * Closing them ends their job.
 */
public final class StartedRows implements Rows {
    private final Rows rows;
    private final List<Field> fields;
    private final Job job;
    private boolean hasRow;
    private boolean beforeFirst = true;
    private boolean closed;

    private StartedRows(Rows rows, Job job, boolean hasRow) {
        this.rows = rows;
        this.fields = ColumnLabels.labelled(rows.fields());
        this.job = job;
        this.hasRow = hasRow;
    }

    public static StartedRows start(Rows rows, Job job) {
        try {
            return new StartedRows(rows, job, rows.next());
        } catch (RuntimeException e) {
            rows.close();
            throw e;
        }
    }

    /** It is right until the first row is read. */
    public boolean isEmpty() {
        return !hasRow;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean next() {
        job.cancellation().check();
        if (beforeFirst) {
            beforeFirst = false;
        } else if (hasRow) {
            hasRow = rows.next();
        }
        return hasRow;
    }

    @Override
    public @Nullable Object get(int column) {
        return rows.get(column);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try (job) {
                rows.close();
            }
        }
    }
}
