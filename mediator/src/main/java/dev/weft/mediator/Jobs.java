package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.declare.Learning;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.discovery.Scope;
import dev.weft.mediator.federation.ClusterUse;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.history.ActivityLog;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.quality.Answering;
import dev.weft.mediator.quality.Pins;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.semantic.ColumnTypes;
import dev.weft.mediator.semantic.TypedOperations;
import dev.weft.mediator.view.Refresher;
import dev.weft.mediator.view.Shelf;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.Engines;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;

/** Starts jobs on the one engine that they share, and logs what they read. */
final class Jobs implements AutoCloseable {
    private final Workspace workspace;
    private final Sources sources;
    private final History history;
    private final ActivityLog activity;
    private final SharedEngine engine;

    /** What no statement may exceed, whatever its options say. Zero is no limit. */
    private final Duration longest;

    private final EngineChoice choice;

    Jobs(Workspace workspace, Sources sources, History history) {
        this(workspace, sources, history, new SharedEngine(workspace, sources), Duration.ZERO, EngineChoice.AS_SET);
    }

    private Jobs(
            Workspace workspace,
            Sources sources,
            History history,
            SharedEngine engine,
            Duration longest,
            EngineChoice choice) {
        this.choice = choice;
        this.longest = longest;
        this.engine = engine;
        this.workspace = workspace;
        this.sources = sources;
        this.history = history;
        this.activity = new ActivityLog(workspace.activityFile());
    }

    /** The same engine, for the jobs of whoever writes this history. */
    Jobs writing(History other) {
        return new Jobs(workspace, sources, other, engine, longest, choice);
    }

    /** The same engine, for jobs whose statements may take this long at most. */
    Jobs within(Duration limit) {
        return new Jobs(workspace, sources, history, engine, limit, choice);
    }

    /** Jobs that run where this says. */
    Jobs on(EngineChoice other) {
        return new Jobs(workspace, sources, history, engine, longest, other.over(choice));
    }

    Job start(Cancellation cancellation) {
        return start(history.inForce(), SqlOptions.DEFAULT, cancellation);
    }

    Job start(InForce inForce, SqlOptions options, Cancellation cancellation) {
        cancellation.check();
        Config config = workspace.config();
        Readings corrected = readings(config, inForce, options.progress(), cancellation);
        Optional<ClusterUse> cluster = cluster(config, options, cancellation);
        Quality quality = new Quality(
                workspace,
                inForce,
                Pins.atOnce(workspace, inForce),
                corrected,
                () -> session(config, cluster, corrected, cancellation, true),
                table -> Indexes.links(workspace, () -> scope(cancellation), table),
                types(config));
        Readings read = options.raw() ? Readings.raw(corrected.catalog()) : corrected;
        Session session = session(config, cluster, read, cancellation, options.pushdown());
        return new Job(
                config, inForce, read, session, quality, new TypedOperations(session, types(config)), cancellation);
    }

    private Readings readings(Config config, InForce inForce, Progress progress, Cancellation cancellation) {
        workspace.prepare();
        return Readings.corrected(new Catalog(sources.of(config), inForce, progress, cancellation));
    }

    /** What saves a person's answers on cells. */
    Answering answering(Job job) {
        return new Answering(job.quality(), job.readings(), job.session(), history);
    }

    /** Starts the clock of a statement. */
    Deadline deadline(SqlOptions options, Cancellation cancellation) {
        Duration asked =
                options.timeout().or(() -> workspace.config().timeout()).orElse(Duration.ZERO);
        return !longest.isZero() && (asked.isZero() || asked.compareTo(longest) >= 0)
                ? new Deadline(longest, "Ask for less: that is the most that is allowed here.", cancellation)
                : new Deadline(asked, cancellation);
    }

    /** The semantic types of columns as the job sees them. */
    ColumnTypes types(Job job) {
        return types(job.config());
    }

    private ColumnTypes types(Config config) {
        return new ColumnTypes(config.types(), table -> Indexes.profile(workspace, table));
    }

    Shelf shelf() {
        return new Shelf(workspace, history);
    }

    Refresher refresher(InForce inForce, Progress progress, Cancellation cancellation) {
        history.checkMay("store the rows of a view");
        SqlOptions options = SqlOptions.DEFAULT.withProgress(progress);
        return new Refresher(shelf(), () -> start(inForce, options, cancellation), progress, cancellation);
    }

    /** Frees the disk of the rows of views that were dropped or replaced. */
    void tidyViews(Cancellation cancellation) {
        if (Files.exists(workspace.viewCache())) {
            try (Job job = start(cancellation)) {
                shelf().tidy(job);
            }
        }
    }

    /** Frees the disk of what dropped matches have left. */
    void removeUnusedStages(InForce inForce) {
        Learning.removeUnused(workspace.matchCache(), inForce);
    }

    /** The workspace as it is now, for work that needs many sessions. */
    Scope scope(Cancellation cancellation) {
        Config config = workspace.config();
        InForce inForce = history.inForce();
        Readings readings = readings(config, inForce, Progress.NONE, cancellation);
        Optional<ClusterUse> cluster = cluster(config, SqlOptions.DEFAULT, cancellation);
        return new Scope(
                workspace,
                inForce,
                readings,
                config.types(),
                () -> session(config, cluster, readings, cancellation, true));
    }

    /** Notes a read that needs no job. */
    void log(Activity read) {
        activity.add(history.author(), history.head(), read);
    }

    /** Notes a read, such as "sql" or "search", in the activity log. */
    void log(Job job, Activity read) {
        activity.add(history.author(), job.inForce().step(), read);
    }

    private Optional<ClusterUse> cluster(Config config, SqlOptions options, Cancellation cancellation) {
        return new Engines(config)
                .open(choice.engine(), choice.scratch(), workspace.cache(), cancellation)
                .map(cluster -> new ClusterUse(cluster, !options.explain() || options.analyze()));
    }

    private Session session(
            Config config,
            Optional<ClusterUse> cluster,
            Readings readings,
            Cancellation cancellation,
            boolean pushdown) {
        return new Session(
                engine.of(config),
                cluster,
                readings,
                table -> Indexes.profile(workspace, table).map(StoredProfile::profile),
                cancellation,
                pushdown);
    }

    @Override
    public void close() {
        engine.close();
    }
}
