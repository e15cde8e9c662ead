package dev.weft.mediator.job;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.catalog.Replanning;
import dev.weft.mediator.declare.Learning;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.discovery.Inquiry;
import dev.weft.mediator.discovery.Scope;
import dev.weft.mediator.federation.ClusterUse;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.history.ActivityLog;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.profile.ProfileRun;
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
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Starts jobs on the one engine that they share, and logs what they read. */
public final class Jobs implements AutoCloseable {
    private final Workspace workspace;
    private final Sources sources;
    private final History history;
    private final ActivityLog activity;
    private final SharedEngine engine;

    /** What no statement may exceed, whatever its options say. Zero is no limit. */
    private final Duration longest;

    private final Place place;

    /** Where work runs. What is empty stays as it is set. */
    private record Place(Optional<String> engine, Optional<String> scratch) {}

    public Jobs(Workspace workspace, Sources sources, History history) {
        this(
                workspace,
                sources,
                history,
                new SharedEngine(workspace, sources),
                Duration.ZERO,
                new Place(Optional.empty(), Optional.empty()));
    }

    private Jobs(
            Workspace workspace, Sources sources, History history, SharedEngine engine, Duration longest, Place place) {
        this.workspace = workspace;
        this.sources = sources;
        this.history = history;
        this.engine = engine;
        this.longest = longest;
        this.place = place;
        this.activity = new ActivityLog(workspace.activityFile());
    }

    public Workspace workspace() {
        return workspace;
    }

    public Sources sources() {
        return sources;
    }

    public History history() {
        return history;
    }

    /** The same engine, for the jobs of whoever writes this history. */
    public Jobs writing(History other) {
        return new Jobs(workspace, sources, other, engine, longest, place);
    }

    /** The same engine, for jobs that keep to the branch that is current now. */
    public Jobs staying() {
        return writing(history.staying());
    }

    /** The same engine, for jobs whose statements may take this long at most. */
    public Jobs within(Duration limit) {
        return new Jobs(workspace, sources, history, engine, limit, place);
    }

    /** Jobs that run on this engine, or with this scratch schema. The earlier schema does not pass to another engine. */
    public Jobs on(Optional<String> url, Optional<String> scratch) {
        Place other = url.isPresent() ? new Place(url, scratch) : new Place(place.engine, scratch.or(place::scratch));
        return new Jobs(workspace, sources, history, engine, longest, other);
    }

    public Job start(Cancellation cancellation) {
        return start(history.inForce(), JobOptions.USUAL, cancellation);
    }

    public Job start(InForce inForce, JobOptions options, Cancellation cancellation) {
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
                config,
                inForce,
                read,
                session,
                quality,
                new TypedOperations(session, types(config)),
                shelf(),
                cancellation);
    }

    private Readings readings(Config config, InForce inForce, Progress progress, Cancellation cancellation) {
        workspace.prepare();
        return Readings.corrected(new Catalog(sources.of(config), inForce, progress, cancellation));
    }

    /** What saves a person's answers on cells. */
    public Answering answering(Job job) {
        return new Answering(job.quality(), job.readings(), job.session(), history);
    }

    /** Starts a job for some work, and anew if a table turns out to have changed. The work must see that it is closed. */
    public <T> T inJob(JobOptions options, Cancellation cancellation, Function<Job, T> work) {
        return Replanning.run(() -> {
            Job job = start(history.inForce(), options, cancellation);
            try {
                return work.apply(job);
            } catch (RuntimeException | Error e) {
                job.close();
                throw e;
            }
        });
    }

    /** The same for work that is done with its job when it returns. */
    public <T> T withJob(Cancellation cancellation, Function<Job, T> work) {
        return withJob(JobOptions.USUAL, cancellation, work);
    }

    public <T> T withJob(JobOptions options, Cancellation cancellation, Function<Job, T> work) {
        return Replanning.run(() -> {
            try (Job job = start(history.inForce(), options, cancellation)) {
                return work.apply(job);
            }
        });
    }

    /** Does some work within the time that a statement may take, which runs until its answer is closed. */
    public Answer timed(Optional<Duration> timeout, Cancellation cancellation, Function<Cancellation, Answer> work) {
        Deadline deadline = deadline(timeout, cancellation);
        try {
            return work.apply(deadline.cancellation()).closing(deadline::close);
        } catch (StackOverflowError e) {
            deadline.close();
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED, "The statement, with its views written out, nests too deeply.", e);
        } catch (RuntimeException | Error e) {
            deadline.close();
            throw e;
        }
    }

    /** Starts the clock of a statement. Without a timeout, it has that of the settings. */
    public Deadline deadline(Optional<Duration> timeout, Cancellation cancellation) {
        Duration asked = timeout.or(() -> workspace.config().timeout()).orElse(Duration.ZERO);
        return !longest.isZero() && (asked.isZero() || asked.compareTo(longest) >= 0)
                ? new Deadline(longest, "Ask for less: that is the most that is allowed here.", cancellation)
                : new Deadline(asked, cancellation);
    }

    /** The semantic types of columns as the job sees them. */
    public ColumnTypes types(Job job) {
        return types(job.config());
    }

    private ColumnTypes types(Config config) {
        return new ColumnTypes(config.types(), table -> Indexes.profile(workspace, table));
    }

    private Shelf shelf() {
        return new Shelf(workspace, history);
    }

    public Refresher refresher(InForce inForce, Progress progress, Cancellation cancellation) {
        history.checkMay("store the rows of a view");
        JobOptions options = JobOptions.reporting(progress);
        return new Refresher(shelf(), () -> start(inForce, options, cancellation), progress, cancellation);
    }

    /** Frees the disk of the rows of views that were dropped or replaced. */
    public void tidyViews(Cancellation cancellation) {
        if (Files.exists(workspace.viewCache())) {
            try (Job job = start(cancellation)) {
                shelf().tidy(job);
            }
        }
    }

    /** Frees the disk of what dropped matches have left. */
    public void removeUnusedStages(InForce inForce) {
        Learning.removeUnused(workspace.matchCache(), inForce);
    }

    /** The workspace as it is now, for work that needs many sessions. */
    public Scope scope(Cancellation cancellation) {
        Config config = workspace.config();
        InForce inForce = history.inForce();
        Readings readings = readings(config, inForce, Progress.NONE, cancellation);
        Optional<ClusterUse> cluster = cluster(config, JobOptions.USUAL, cancellation);
        return new Scope(
                workspace,
                inForce,
                readings,
                config.types(),
                () -> session(config, cluster, readings, cancellation, true));
    }

    /** A question to the index, kept to some sources or all, and perhaps to a type. */
    public Inquiry inquiry(List<String> sourceNames, Optional<String> type, Cancellation cancellation) {
        return new Inquiry(workspace, () -> scope(cancellation), sourceNames, type);
    }

    public Inquiry inquiry(Cancellation cancellation) {
        return inquiry(List.of(), Optional.empty(), cancellation);
    }

    public ProfileRun profileRun(Progress progress, Cancellation cancellation) {
        return new ProfileRun(workspace, () -> scope(cancellation), progress, cancellation);
    }

    /** Notes a read that needs no job. */
    public void log(Activity read) {
        activity.add(history.author(), history.head(), read);
    }

    /** Notes a read, such as "sql" or "search", in the activity log. */
    public void log(Job job, Activity read) {
        activity.add(history.author(), job.inForce().step(), read);
    }

    private Optional<ClusterUse> cluster(Config config, JobOptions options, Cancellation cancellation) {
        return new Engines(config)
                .open(place.engine, place.scratch, workspace.cache(), cancellation)
                .map(cluster -> new ClusterUse(cluster, options.runs()));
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
