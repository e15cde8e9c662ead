package dev.weft.mediator.federation;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.ForwardingRows;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.duckdb.Feed;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.source.FileScan;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Layered;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.planner.Cleaning;
import dev.weft.mediator.planner.Cutter;
import dev.weft.mediator.planner.Estimates;
import dev.weft.mediator.planner.FragmentSharing;
import dev.weft.mediator.planner.Optimizer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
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
    private final Statistics statistics;
    private final List<FileScan.Snapshot> keptFiles = new ArrayList<>();
    private final Queue<Runnable> releases = new ConcurrentLinkedQueue<>();
    private final RelOptCluster cluster = Plans.newCluster();

    /** Told of each plan that is held, with the operators that were lowered in it. */
    private BiConsumer<Cleaning, Fetch> onHolding = (cleaning, fetch) -> {};

    /** A session whose planner goes by the stores' statistics, and by these profiles where a store has none. */
    public Session(
            DuckDbEngine engine,
            Readings readings,
            java.util.function.Function<TableName, Optional<TableProfile>> profiles,
            Cancellation cancellation,
            boolean pushdown) {
        this.engine = engine;
        this.readings = readings;
        this.catalog = readings.catalog();
        this.cancellation = cancellation;
        this.pushdown = pushdown;
        this.job = engine.newJob(cancellation);
        this.statistics = new Statistics(catalog, profiles);
    }

    /** What each store and the engine would be sent. */
    public Explanation explain(RelNode plan) {
        Cleaning cleaning = cleaning(false);
        try (Fetch fetch = fetch(plan, cleaning)) {
            return new Explanation(
                    List.of(),
                    FetchReport.planned(fetch),
                    cleaning.explanation(),
                    cleaning.operators(),
                    List.of(),
                    Optional.empty());
        }
    }

    /** Runs a plan, drops its rows, and says what each store was sent and what that took. */
    public Explanation analyze(RelNode plan) {
        long start = System.nanoTime();
        Cleaning cleaning = cleaning(true);
        List<Cleaning> cleanings = new ArrayList<>(List.of(cleaning));
        List<FetchReport> earlier = new ArrayList<>();
        onHolding = (inner, fetch) -> {
            cleanings.add(inner);
            if (!fetch.parts().isEmpty()) {
                earlier.add(FetchReport.measured(fetch));
            }
        };
        try (Fetch fetch = fetch(plan, cleaning)) {
            long count = 0;
            List<String> joins = new ArrayList<>();
            try (Rows rows = job.query(fetch.load(), fetch.streams(), joins::add)) {
                while (rows.next()) {
                    count++;
                }
            }
            Explanation.Run run = new Explanation.Run(joins, count, Duration.ofNanos(System.nanoTime() - start));
            onHolding = (inner, held) -> {};
            return new Explanation(
                    earlier,
                    FetchReport.measured(fetch),
                    cleanings.stream()
                            .flatMap(each -> each.explanation().stream())
                            .distinct()
                            .toList(),
                    cleanings.stream()
                            .flatMap(each -> each.operators().stream())
                            .distinct()
                            .toList(),
                    cleanings.stream()
                            .flatMap(each -> each.measurements().stream())
                            .distinct()
                            .toList(),
                    Optional.of(run));
        }
    }

    @Override
    public RelBuilder builder() {
        return Plans.builder(cluster);
    }

    @Override
    public boolean isRemote() {
        return false;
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
        Cleaning cleaning = cleaning(true);
        try (Fetch fetch = fetch(plan, cleaning)) {
            LocalScan held = fetch.reading(() -> job.hold(fetch.load(), fetch.streams()));
            fetch.checkFiles();
            onHolding.accept(cleaning, fetch);
            return renamed(held, plan);
        }
    }

    @Override
    public RelNode keep(TableName table) {
        RelNode scan = scan(table);
        if (scan instanceof Layered) {
            return hold(scan);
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
        Fetch fetch = fetch(plan);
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

    private Cleaning cleaning(boolean willRun) {
        return new Cleaning(this, new Estimates(statistics::of), pushdown, willRun);
    }

    private Fetch fetch(RelNode plan) {
        return fetch(plan, cleaning(true));
    }

    private Fetch fetch(RelNode plan, Cleaning cleaning) {
        keptFiles.forEach(files -> files.check().run());
        Estimates estimates = new Estimates(statistics::of);
        RelNode cut =
                Cutter.cut(new Optimizer(estimates).optimize(cleaning.lower(plan), pushdown), pushdown, estimates);
        return new Fetch(
                cleaning.foundAny() ? FragmentSharing.apply(cut) : cut, estimates, pushdown, engine, cancellation);
    }

    /** Optimising keeps a plan's fields, but not their names. */
    private LocalScan renamed(LocalScan held, RelNode plan) {
        return new LocalScan(cluster, plan.getRowType(), held.place(), held.rows());
    }

    @Override
    public void whenClosed(Runnable release) {
        releases.add(release);
    }

    @Override
    public void close() {
        try {
            job.close();
        } finally {
            for (Runnable release = releases.poll(); release != null; release = releases.poll()) {
                release.run();
            }
        }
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

    private record FetchedRows(List<Field> fields, Rows rows, Fetch fetch) implements ForwardingRows {
        @Override
        public boolean next() {
            boolean more = fetch.reading(rows::next);
            if (!more) {
                fetch.checkFiles();
            }
            return more;
        }

        @Override
        public void close() {
            try (fetch) {
                rows.close();
            }
        }
    }
}
