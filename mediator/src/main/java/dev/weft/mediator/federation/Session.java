package dev.weft.mediator.federation;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.duckdb.Feed;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.planner.Cutter;
import dev.weft.mediator.planner.Optimizer;
import dev.weft.mediator.sql.QueryBinder;
import dev.weft.mediator.sql.Statement;
import java.nio.file.Path;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** One job's way to plan and run queries: optimise, cut into fragments, fetch those, and give the engine the rest. */
public final class Session implements PlanRunner {
    private final Catalog catalog;
    private final Cancellation cancellation;
    private final EngineJob engine;
    private final Cutter cutter;
    private final RelOptCluster cluster = Plans.newCluster();

    public Session(DuckDbEngine engine, Catalog catalog, Cancellation cancellation, boolean pushdown) {
        this.catalog = catalog;
        this.cancellation = cancellation;
        this.engine = engine.newJob(cancellation);
        this.cutter = new Cutter(pushdown);
    }

    /** A query's plan, validated and with views expanded, but not yet optimised. */
    public RelNode plan(Statement.Query query) {
        return new QueryBinder(catalog, this).bind(query);
    }

    /** What each store and the engine would be sent. */
    public String explain(RelNode plan) {
        return new Explanation(cut(plan)).text();
    }

    @Override
    public RelBuilder builder() {
        return Plans.builder(cluster);
    }

    @Override
    public TableSchema schema(TableName table) {
        return catalog.schema(table);
    }

    @Override
    public RelNode scan(TableName table) {
        return new SourceTable(catalog.source(table.source()), schema(table)).scan(cluster);
    }

    @Override
    public RelNode scanParquet(Path file, List<Field> fields) {
        return new LocalScan(cluster, Types.rowType(fields), new LocalScan.Parquet(file), (double)
                file.toFile().length());
    }

    @Override
    public RelNode hold(RelNode plan) {
        try (Fetch fetch = fetch(plan)) {
            return renamed(engine.hold(fetch.rest(), fetch.feeds()), plan);
        }
    }

    @Override
    public RelNode hold(Rows rows) {
        try (rows) {
            RelNode shape = LogicalValues.createEmpty(cluster, Types.rowType(rows.fields()));
            Feed feed = engine.feed(shape, new GivenRows(rows), 1);
            return engine.hold(feed.scan(), List.of(feed));
        }
    }

    @Override
    public long writeParquet(RelNode plan, Path file) {
        try (Fetch fetch = fetch(plan)) {
            return engine.writeParquet(fetch.rest(), Types.fields(plan.getRowType()), fetch.feeds(), file);
        }
    }

    @Override
    public Rows run(RelNode plan) {
        Fetch fetch = fetch(plan);
        try {
            return new FetchedRows(Types.fields(plan.getRowType()), engine.query(fetch.rest(), fetch.feeds()), fetch);
        } catch (RuntimeException e) {
            fetch.close();
            throw e;
        }
    }

    private RelNode cut(RelNode plan) {
        return cutter.cut(Optimizer.optimize(plan));
    }

    private Fetch fetch(RelNode plan) {
        return Fetch.start(cut(plan), engine, cancellation);
    }

    /** Optimising keeps a plan's fields, but not their names. */
    private LocalScan renamed(LocalScan held, RelNode plan) {
        return new LocalScan(cluster, plan.getRowType(), held.place(), held.rows());
    }

    @Override
    public void close() {
        engine.close();
    }

    private record GivenRows(Rows rows) implements Fragment {
        @Override
        public String request() {
            return "given rows";
        }

        @Override
        public void fetch(RowSink sink, Cancellation cancellation) {
            int width = rows.fields().size();
            while (rows.next()) {
                for (int column = 0; column < width; column++) {
                    sink.put(column, rows.get(column));
                }
                sink.endRow();
            }
        }
    }

    private record FetchedRows(List<Field> fields, Rows rows, Fetch fetch) implements Rows {
        @Override
        public boolean next() {
            return rows.next();
        }

        @Override
        public @Nullable Object get(int column) {
            return rows.get(column);
        }

        @Override
        public void close() {
            try (fetch) {
                rows.close();
            }
        }
    }
}
