package dev.weft.adapters.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** A sink that keeps its rows, to test a source without an engine. */
public final class CollectedRows implements RowSink {
    private final List<List<Object>> rows = new ArrayList<>();
    private Object[] row;

    private CollectedRows(int width) {
        row = new Object[width];
    }

    public static RelNode scan(Source source, TableName table) {
        return new SourceTable(source, source.describe(table, new Cancellation())).scan(Plans.newCluster());
    }

    /** The rows of a plan that the source answers exactly. */
    public static List<List<Object>> of(Source source, RelNode plan) {
        CollectedRows sink = new CollectedRows(plan.getRowType().getFieldCount());
        ((Pushdown.Exact) source.push(plan)).fragment().fetch(sink, new Cancellation());
        return sink.rows;
    }

    @Override
    public RowSink fork() {
        throw new UnsupportedOperationException("Only a large PostgreSQL table is read on several threads");
    }

    @Override
    public void put(int column, Object value) {
        row[column] = value;
    }

    @Override
    public void putLong(int column, long value) {
        put(column, value);
    }

    @Override
    public void putDouble(int column, double value) {
        put(column, value);
    }

    @Override
    public void putBytes(int column, byte[] bytes, int offset, int length) {
        put(column, new String(bytes, offset, length, UTF_8));
    }

    @Override
    public void endRow() {
        rows.add(Arrays.asList(row));
        row = new Object[row.length];
    }
}
