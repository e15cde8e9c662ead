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
import dev.weft.adapters.source.FileScan;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Layered;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.planner.Cleaning;
import dev.weft.mediator.planner.Estimates;
import dev.weft.mediator.planner.Optimizer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.tools.RelBuilder;

/** One job's way to plan and run queries: optimise, cut into fragments, fetch those, and give the engine the rest. */
public final class Session implements PlanRunner {
    private final DuckDbEngine engine;
    private final Catalog catalog;
    private final Readings readings;
    private final Cancellation cancellation;
    private final boolean pushdown;
    private final EngineJob job;
    private final Optional<ClusterWork> remote;
    private final Statistics statistics;
    private final List<FileScan.Snapshot> keptFiles = new ArrayList<>();
    private final Queue<Runnable> releases = new ConcurrentLinkedQueue<>();
    private final RelOptCluster cluster = Plans.newCluster();

    /** Told of each plan that is held, with its fetch unless it stays on the cluster. */
    private BiConsumer<Optimized, Optional<Fetch>> onHolding = (held, fetch) -> {};

    /**
     * A session that gives a cluster, if there is one, all that it can run. Its planner goes by the stores' statistics, and
     * by these profiles where a store has none.
     */
    public Session(
            DuckDbEngine engine,
            Optional<ClusterUse> use,
            Readings readings,
            Function<TableName, Optional<TableProfile>> profiles,
            Cancellation cancellation,
            boolean pushdown) {
        this.engine = engine;
        this.readings = readings;
        this.catalog = readings.catalog();
        this.cancellation = cancellation;
        this.pushdown = pushdown;
        this.job = engine.newJob(cancellation);
        this.statistics = new Statistics(catalog, profiles);
        this.remote = use.map(it -> new ClusterWork(it, this::holdLocally, held -> job.query(held, List.of())));
    }

    /** What each store and the engine would be sent. */
    public Explanation explain(RelNode plan) {
        Cleaning cleaning = cleaning(false);
        Optimized optimized = optimize(plan, cleaning);
        try (Fetch fetch = fetch(optimized)) {
            return new Explanation(
                    List.of(),
                    FetchReport.planned(fetch),
                    optimized.placement(),
                    cleaning.explanation(),
                    cleaning.operators(),
                    List.of(),
                    Optional.empty());
        }
    }

    /** Runs a plan, drops its rows, and says what each store was sent and what that took. */
    public Explanation analyze(RelNode plan) {
        Cleaning cleaning = cleaning(true);
        Analysis analysis = new Analysis(cleaning);
        onHolding = analysis::held;
        Optimized optimized = optimize(plan, cleaning);
        try (Fetch fetch = fetch(optimized)) {
            List<String> notes = new ArrayList<>(optimized.placement());
            remote.ifPresent(work -> notes.addAll(work.kept()));
            long count = 0;
            List<String> joins = new ArrayList<>();
            try (Rows rows = job.query(fetch.load(), fetch.streams(), joins::add)) {
                while (rows.next()) {
                    count++;
                }
            }
            onHolding = (held, itsFetch) -> {};
            return analysis.finish(fetch, notes, joins, count);
        }
    }

    @Override
    public RelBuilder builder() {
        return Plans.builder(cluster);
    }

    @Override
    public boolean isRemote() {
        return remote.isPresent();
    }

    @Override
    public boolean isRemote(RelNode plan) {
        return remote.filter(work -> work.store(plan, estimates(), false).isRead(plan))
                .isPresent();
    }

    @Override
    public TableSchema schema(TableName table) {
        return readings.corrections(table, this).schema();
    }

    @Override
    public RelNode scan(TableName table) {
        return readings.scan(table, this, List.of());
    }

    @Override
    public RelNode scanParquet(Path file, List<Field> fields) {
        return new LocalScan(cluster, Types.rowType(fields), new LocalScan.Parquet(file), (double)
                file.toFile().length());
    }

    @Override
    public RelNode hold(RelNode plan) {
        Optimized optimized = optimize(plan, cleaning(true));
        Optional<RelNode> onCluster = remote.flatMap(work -> work.hold(optimized, this::count));
        if (onCluster.isPresent()) {
            onHolding.accept(optimized, Optional.empty());
            return renamed(onCluster.get(), plan);
        }
        try (Fetch fetch = fetch(optimized)) {
            LocalScan held = hold(fetch);
            onHolding.accept(optimized, Optional.of(fetch));
            return renamed(held, plan);
        }
    }

    @Override
    public RelNode keep(TableName table) {
        RelNode scan = scan(table);
        if (scan instanceof Layered) {
            return hold(scan);
        }
        if (remote.filter(work -> work.reads(scan)).isPresent()) {
            return scan;
        }
        try (Fetch fetch = fetch(scan)) {
            fetch.parts().forEach(part -> part.prepareFiles(engine, cancellation));
            if (fetch.parts().stream().anyMatch(part -> part.files().isEmpty())) {
                return hold(scan);
            }
            fetch.parts().forEach(part -> part.files().ifPresent(keptFiles::add));
            return scan;
        }
    }

    @Override
    public RelNode hold(Rows rows) {
        try (rows) {
            Feed feed = feed(rows);
            return job.hold(feed.scan(), List.of(feed));
        }
    }

    @Override
    public void writeParquet(Rows rows, Path file) {
        Feed feed = feed(rows);
        job.writeParquet(feed.scan(), rows.fields(), List.of(feed), file);
    }

    private Feed feed(Rows rows) {
        return job.feed(LogicalValues.createEmpty(cluster, Types.rowType(rows.fields())), new GivenRows(rows), 1);
    }

    @Override
    public long writeParquet(RelNode plan, Path file) {
        try (Fetch fetch = fetch(plan)) {
            long rows = fetch.reading(
                    () -> job.writeParquet(fetch.load(), Types.fields(plan.getRowType()), fetch.streams(), file));
            fetch.checkFiles();
            return rows;
        }
    }

    @Override
    public Rows run(RelNode plan) {
        Optimized optimized = optimize(plan, cleaning(true));
        Fetch fetch = fetch(optimized);
        try {
            RelNode rest = fetch.reading(fetch::load);
            // A query can be planned again only while none of its rows has been shown.
            boolean heldBack = fetch.parts().stream()
                    .anyMatch(part -> part.scan().fragment().mayOutgrowTypes());
            Rows rows = fetch.reading(() -> heldBack
                    ? job.query(job.hold(rest, fetch.streams()), List.of())
                    : job.query(rest, fetch.streams()));
            return new FetchedRows(Types.fields(plan.getRowType()), rows, fetch);
        } catch (RuntimeException e) {
            fetch.close();
            throw e;
        }
    }

    /** Each plan has its own, as they remember its nodes. */
    private Estimates estimates() {
        return new Estimates(statistics::of);
    }

    private Cleaning cleaning(boolean willRun) {
        return new Cleaning(this, estimates(), pushdown, willRun);
    }

    private Fetch fetch(RelNode plan) {
        return fetch(optimize(plan, cleaning(true)));
    }

    private Fetch fetch(Optimized plan) {
        RelNode cut = plan.cut(pushdown);
        return new Fetch(cut, plan.estimates(), pushdown, engine, cancellation);
    }

    private Optimized optimize(RelNode plan, Cleaning cleaning) {
        keptFiles.forEach(files -> files.check().run());
        Estimates estimates = estimates();
        RelNode lowered = cleaning.lower(plan);
        RelNode optimized = new Optimizer(estimates).optimize(lowered, pushdown);
        return new Optimized(
                optimized,
                estimates,
                cleaning,
                remote.map(work -> work.store(optimized, estimates, cleaning.willRun())));
    }

    private LocalScan holdLocally(RelNode optimized) {
        try (Fetch fetch = fetch(new Optimized(optimized, estimates(), cleaning(true), Optional.empty()))) {
            return hold(fetch);
        }
    }

    private LocalScan hold(Fetch fetch) {
        LocalScan held = fetch.reading(() -> job.hold(fetch.load(), fetch.streams()));
        fetch.checkFiles();
        return held;
    }

    /** Optimising keeps a plan's fields, but not their names. */
    private RelNode renamed(RelNode held, RelNode plan) {
        return held instanceof LocalScan scan
                ? new LocalScan(cluster, plan.getRowType(), scan.place(), scan.rows())
                : Plans.on(held).rename(plan.getRowType().getFieldNames()).build();
    }

    @Override
    public void whenClosed(Runnable release) {
        releases.add(release);
    }

    @Override
    public void close() {
        try (job) {
            remote.ifPresent(ClusterWork::close);
        } finally {
            for (Runnable release = releases.poll(); release != null; release = releases.poll()) {
                release.run();
            }
        }
    }
}
