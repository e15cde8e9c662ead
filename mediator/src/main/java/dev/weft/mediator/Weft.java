package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.adapters.source.Confinement;
import dev.weft.mediator.backup.Backups;
import dev.weft.mediator.correction.CellEdits;
import dev.weft.mediator.discovery.Inquiry;
import dev.weft.mediator.discovery.LinkListing;
import dev.weft.mediator.discovery.LinkReview;
import dev.weft.mediator.discovery.Redundant;
import dev.weft.mediator.discovery.SchemaSearch;
import dev.weft.mediator.discovery.Search;
import dev.weft.mediator.discovery.Similar;
import dev.weft.mediator.fit.FitReports;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.history.History;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.listing.Completions;
import dev.weft.mediator.listing.DeclarationListings;
import dev.weft.mediator.listing.Descriptions;
import dev.weft.mediator.listing.SourceListings;
import dev.weft.mediator.listing.StepListings;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.paths.Extend;
import dev.weft.mediator.paths.Paths;
import dev.weft.mediator.profile.ProfileRun;
import dev.weft.mediator.review.Budget;
import dev.weft.mediator.review.Reviews;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.sql.syntax.Lexer;
import dev.weft.mediator.suggest.RuleSuggestions;
import dev.weft.mediator.workspace.Engines;
import dev.weft.mediator.workspace.Location;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One workspace: its sources, what is known of them, and SQL over all of them.
 *
 * <pre>{@code
 * try (Weft weft = Weft.open(folder);
 *         Result result = weft.sql("SELECT name FROM crm.customers", new Cancellation())) {
 *     while (result.next()) {
 *         System.out.println(result.get(0));
 *     }
 * }
 * }</pre>
 *
 * <p>Many threads may share one instance, and many processes one workspace. Each call sees the workspace as it is when
 * the call begins. Every failure that a user can act on is a {@link dev.weft.adapters.error.WeftException}.
 */
public final class Weft implements AutoCloseable {

    private final Workspace workspace;
    private final Sources sources;
    private final History history;
    private final Jobs jobs;
    private final Optional<Confinement> confinement;
    private final boolean isOwner;

    private Weft(Jobs jobs, Optional<Confinement> confinement, boolean isOwner) {
        this.workspace = jobs.workspace();
        this.sources = jobs.sources();
        this.history = jobs.history();
        this.jobs = jobs;
        this.confinement = confinement;
        this.isOwner = isOwner;
    }

    /** Opens the workspace in a folder. Where there is none, the first source that is added makes it. One of a newer format is refused. */
    public static Weft open(Path folder) {
        Workspace workspace = new Workspace(folder);
        History history = new History(workspace.historyFile());
        history.checkFormat();
        return new Weft(new Jobs(workspace, new Sources(workspace), history), Optional.empty(), true);
    }

    private Weft with(Jobs others) {
        return new Weft(others, confinement, false);
    }

    /**
     * The same open workspace for someone else: their steps and reads carry this name, and undo takes back theirs.
     * It shares all with this one and ends with it, so it need not be closed.
     */
    public Weft as(String author) {
        return with(jobs.writing(history.as(author)));
    }

    /**
     * The same open workspace for someone who may read and query. Whatever would save a step, change the sources or the
     * branches, profile, refresh, write back or make a backup fails.
     */
    public Weft readOnly() {
        return with(jobs.writing(history.readOnly()));
    }

    /**
     * The same open workspace for someone who has no account on this machine. A source that they add lies in these
     * folders or those of the setting {@code roots}, or in the workspace if there are none. It is not writable, and
     * has no {@code ${NAME}} and no option that runs code or names a file. They cannot restore a backup.
     */
    public Weft confined(List<Path> roots) {
        return new Weft(jobs, Optional.of(sources.confinement(roots)), false);
    }

    /** The folders that a new source's files must lie in, if this is {@link #confined}. */
    public List<Path> roots() {
        return confinement.map(Confinement::roots).orElse(List.of());
    }

    public boolean mayWrite() {
        return history.mayWrite();
    }

    /** The same open workspace, in which no statement takes longer than this, whatever its options say. */
    public Weft within(Duration limit) {
        return with(jobs.within(limit));
    }

    /** The same open workspace, whose work runs on another engine than that of the settings. One that is {@link #confined} can only choose between that one and the local one. */
    public Weft on(EngineChoice engine) {
        if (engine.equals(EngineChoice.AS_SET)) {
            return this;
        }
        if (confinement.isPresent()) {
            new Engines(workspace.config()).checkAsSet(engine.engine(), engine.scratch());
        }
        return with(jobs.on(engine.engine(), engine.scratch()));
    }

    /** The name that this one's steps carry. */
    public String author() {
        return history.author();
    }

    /** The name of the current branch. */
    public String branch() {
        return history.branch();
    }

    /** The nearest folder that holds a workspace, from this one upward. */
    public static Optional<Path> findWorkspace(Path start) {
        return Workspace.find(start);
    }

    /** Starts loading what the first query needs, on another thread. A program that will soon run one may call this. */
    public static void preload() {
        DuckDbEngine.preload();
    }

    public static String version() {
        return Objects.requireNonNullElse(Weft.class.getPackage().getImplementationVersion(), "development");
    }

    /** Text that a user typed, made fit for a message: whatever might be a password in it is masked. */
    public static String hidePassword(String typed) {
        return Location.hidePassword(typed);
    }

    /** The statements of a script, which semicolons part. */
    public static List<String> statements(String script) {
        return Statement.split(script);
    }

    /** Whether a script that is being typed ends before the semicolon of a statement. */
    public static boolean isUnfinished(String script) {
        return Lexer.isUnfinished(script);
    }

    /** Adds a whole source, at a URL or a path. */
    public Result add(String name, String location, Cancellation cancellation) {
        return add(SourceRequest.of(name, location), cancellation);
    }

    /** Tests the connection to a source, and saves the source if it works. */
    public Result add(SourceRequest source, Cancellation cancellation) {
        return new SourceEdits(jobs, confinement).add(source, cancellation);
    }

    /** Removes a source, with its password and caches. The store and the history stay as they are. */
    public Result remove(String source) {
        return new SourceEdits(jobs, confinement).remove(source);
    }

    /** Each source, and whether it answers. */
    public Result sources(Cancellation cancellation) {
        return new Result(SourceListings.sources(sources, workspace.config().sources(), cancellation));
    }

    /** The same of one source, without waiting for the others. */
    public Result source(String name, Cancellation cancellation) {
        return new Result(
                SourceListings.sources(sources, List.of(workspace.config().source(name)), cancellation));
    }

    /** The tables of all sources that answer, with a note on each that does not. */
    public Result tables(Cancellation cancellation) {
        return new Result(SourceListings.tables(sources, workspace.config().sources(), cancellation));
    }

    /** What the workspace holds, for browsing. */
    public Inventory inventory() {
        return new Inventory(jobs);
    }

    /** The columns of a table or view, or for {@code TABLE.column} all figures of its profile. */
    public Result describe(String table, Cancellation cancellation) {
        try (Job job = jobs.start(cancellation)) {
            return new Result(Descriptions.of(workspace, job, table));
        }
    }

    /**
     * Brings profiles, index, links and cell scores up to date. If a source or table cannot be read, all else is saved
     * and then this fails with its name.
     *
     * @param sourceNames the sources to profile; none means all
     * @param full whether to profile unchanged tables too
     */
    public Result profile(List<String> sourceNames, boolean full, Progress progress, Cancellation cancellation) {
        return profile(sourceNames, full, false, progress, cancellation);
    }

    /**
     * As {@link #profile}, but leaves out the heavy links and the cell scores. They are worked out for a table when it
     * is asked about, and for all by the next profile or by {@link #finishInBackground}.
     */
    public Result quickProfile(List<String> sourceNames, boolean full, Progress progress, Cancellation cancellation) {
        return profile(sourceNames, full, true, progress, cancellation);
    }

    private Result profile(
            List<String> sourceNames, boolean full, boolean quick, Progress progress, Cancellation cancellation) {
        List<String> summary = profileRun(progress, cancellation)
                .run(sourceNames, full, quick, new FitReports(jobs, cancellation)::sentences);
        jobs.log(Activity.of("profile", sourceNames).withFlag("full", full).withFlag("quick", quick));
        return Result.done(summary);
    }

    /**
     * Does what quick profiles have left out or will leave out, until the result is closed. Close it before this.
     *
     * @param notes hears, on another thread, what was done and what failed
     */
    public BackgroundWork finishInBackground(Consumer<String> notes) {
        return new BackgroundWork(
                cancellation -> profileRun(Progress.NONE, cancellation).finish(), notes);
    }

    private ProfileRun profileRun(Progress progress, Cancellation cancellation) {
        history.checkMay("profile");
        return jobs.profileRun(progress, cancellation);
    }

    /** The tables and columns whose names, comments or values best match any text. It asks no store. */
    public Result search(String text, int limit) {
        return search(SearchRequest.of(text, DiscoveryFilter.NONE, limit));
    }

    /** The same for any request. {@link Result#highlights} tells what matched in each row. */
    public Result search(SearchRequest request) {
        Inquiry inquiry = inquiry(request.filter(), new Cancellation());
        Answer found = request.schema().isEmpty()
                ? new Search(inquiry).search(request.words(), request.range(), request.limit())
                : new SchemaSearch(inquiry, request.schema()).search(request.limit());
        return logged(request.activity(), found);
    }

    /** The tables that are like a table, or the columns that are like a column, best first. */
    public Result similar(String tableOrColumn, DiscoveryFilter filter, int limit, Cancellation cancellation) {
        Inquiry inquiry = inquiry(filter, cancellation);
        Answer similar = new Similar(inquiry).similar(tableOrColumn, limit);
        return logged(inquiry.inFull(filter.activity("similar", List.of(tableOrColumn), limit)), similar);
    }

    /** The groups of copies, subsets and complements: all, or those that one table is in. */
    public Result redundant(Optional<String> table, DiscoveryFilter filter, int limit, Cancellation cancellation) {
        return logged(
                filter.activity("redundant", table.stream().toList(), limit),
                new Redundant(inquiry(filter, cancellation)).redundant(table, limit));
    }

    /** The columns that one join could add to a table, best first, each with its SQL. */
    public Result extend(String table, DiscoveryFilter filter, int limit, Cancellation cancellation) {
        return logged(
                filter.activity("extend", List.of(table), limit),
                new Extend(inquiry(filter, cancellation)).extend(table, limit));
    }

    /** The links of one table or column, or all; of one kind, or all. */
    public Result links(Optional<String> tableOrColumn, Optional<String> kind) {
        Inquiry inquiry = jobs.inquiry(new Cancellation());
        Answer links = new LinkListing(inquiry).links(tableOrColumn, kind);
        Activity asked = Activity.of("links", tableOrColumn.stream().toList()).withAny("kind", kind);
        return logged(inquiry.inFull(asked), links);
    }

    /**
     * Says that a known link holds. Like the two below, it is a step of the history and outlives any profile.
     *
     * @param from a column, several as {@code source.table.a,b}, or a table that has one link to the other
     */
    public Result confirmLink(String from, String to, Cancellation cancellation) {
        return Result.done(List.of(linkReview(cancellation).decide(true, from, to)));
    }

    /** Says that two sets of columns have nothing to do with each other. */
    public Result rejectLink(String from, String to, Cancellation cancellation) {
        return Result.done(List.of(linkReview(cancellation).decide(false, from, to)));
    }

    /** Says that some columns refer to a key. */
    public Result addLink(String from, String to, Cancellation cancellation) {
        return Result.done(List.of(linkReview(cancellation).add(from, to)));
    }

    private LinkReview linkReview(Cancellation cancellation) {
        History staying = history.staying();
        return new LinkReview(jobs.inquiry(cancellation), staying);
    }

    /** The best ways to join some columns, each with estimates and its SQL. */
    public Result paths(List<String> columns, int limit, Cancellation cancellation) {
        return paths(columns, PathOptions.best(limit), cancellation);
    }

    /** The same, for a budget, a quality or other weights. */
    public Result paths(List<String> columns, PathOptions options, Cancellation cancellation) {
        Inquiry inquiry = jobs.inquiry(cancellation);
        Answer paths = new Paths(inquiry).paths(columns, options.goal());
        return logged(inquiry.inFull(options.activity(columns)), paths);
    }

    /** Links and paths as values to draw. All calls on it stop at this cancellation. */
    public Linkage linkage(Cancellation cancellation) {
        return new Linkage(jobs, cancellation);
    }

    private Inquiry inquiry(DiscoveryFilter filter, Cancellation cancellation) {
        return jobs.inquiry(filter.sources(), filter.type(), cancellation);
    }

    private Result logged(Activity read, Answer answer) {
        jobs.log(read);
        return new Result(answer);
    }

    /** Runs one statement. A query's rows stream, and closing the result stops the work. */
    public Result sql(String statement, Cancellation cancellation) {
        return sql(statement, SqlOptions.DEFAULT, cancellation);
    }

    public Result sql(String statement, SqlOptions options, Cancellation cancellation) {
        return new Result(queries(options).run(statement, options, cancellation));
    }

    /** As {@link #sql}, but a query's rows come in a fixed order, and {@linkplain Result#hasQuality know their quality}. */
    public Result quality(String statement, SqlOptions options, Cancellation cancellation) {
        return new Result(queries(options).quality(statement, options, cancellation));
    }

    /** The source cells of one cell of {@link #quality}'s result. Rows count from 1; a column is a name or a number. */
    public Result why(String query, long row, String column, SqlOptions options, Cancellation cancellation) {
        return new Result(queries(options).why(query, row, column, options, cancellation));
    }

    /** Looks into queries for a front end that shows them. All calls on it stop at this cancellation. */
    public Inspector inspector(SqlOptions options, Cancellation cancellation) {
        return new Inspector(on(options.engine()).jobs, options, cancellation);
    }

    private Queries queries(SqlOptions options) {
        return new Queries(on(options.engine()).jobs);
    }

    /** The tables and views, and the columns of the tables that a statement names so far, each as SQL spells it. */
    public List<String> completions(String unfinished, Cancellation cancellation) {
        try (Job job = jobs.start(cancellation)) {
            return Completions.of(job, unfinished);
        }
    }

    /** The tables, their columns and the shapes of statements, for a database tool. Close it before this. */
    public Outline outline(Cancellation cancellation) {
        return new Outline(jobs, cancellation);
    }

    /** The file in which a shell keeps what was typed. Git ignores it. */
    public Path shellHistory() {
        workspace.prepare();
        return workspace.cache().resolveSibling("shell-history");
    }

    /** Writes a result to a file that appears only when complete, and closes it. Returns the number of rows. */
    public long export(Result result, Path file, FileFormat format, Cancellation cancellation) {
        return new Exports(jobs).write(result, file, format, cancellation);
    }

    /** A table's cells that are more likely wrong than right, the likeliest first, up to a number of them. */
    public Result errors(String table, int limit, Cancellation cancellation) {
        return new Result(new CellEdits(jobs).errors(table, limit, cancellation));
    }

    /** The rules in force on one table or all, in the order in which they apply. */
    public Result rules(Optional<String> table, Cancellation cancellation) {
        return new Result(new DeclarationListings(jobs).rules(table, cancellation));
    }

    /** The cells that break those rules, and what becomes of each. */
    public Result violations(Optional<String> table, Cancellation cancellation) {
        return sql(new DeclarationListings(jobs).violations(table, cancellation), cancellation);
    }

    /** Rules that a table nearly keeps, best first, each as a statement with the rows that it would change and flag. */
    public Result suggestRules(String table, Cancellation cancellation) {
        return new Result(RuleSuggestions.of(jobs, table, cancellation));
    }

    /** Says what one cell should hold, as text or NULL. It is a step of the history, and serves every later query. */
    public Result correct(String table, String row, String column, @Nullable String value, Cancellation cancellation) {
        return new Result(new CellEdits(jobs.staying()).correct(table, row, column, value, cancellation));
    }

    /** Whether each link decision, definition, answer and label still fits the sources: all, or those on one table. */
    public Result check(Optional<String> table, Cancellation cancellation) {
        return new Result(new FitReports(jobs, cancellation).rows(table));
    }

    /** The answers on the cells of one table or all, and whether each still applies. */
    public Result corrections(Optional<String> table, Cancellation cancellation) {
        return new Result(new CellEdits(jobs).list(table, cancellation));
    }

    /**
     * Begins to ask about the source cells that matter most to a query, one at a time. Close it before this.
     *
     * @param query SQL, or the name of a table or view
     * @param budget how much the checks may cost together
     */
    public Review review(String query, double budget, Cancellation cancellation) {
        return new Review(jobs.staying(), query, Budget.of(budget), cancellation);
    }

    /** The same questions all at once, as a worksheet. */
    public Result reviewAsk(String query, double budget, Cancellation cancellation) {
        return new Result(new Reviews(jobs).ask(query, Budget.of(budget), cancellation));
    }

    /** Saves the answers in a worksheet, which is CSV or xlsx, as one step. One bad line refuses all. */
    public Result reviewAnswer(Path worksheet, Cancellation cancellation) {
        return new Result(new Reviews(jobs.staying()).answer(worksheet, cancellation));
    }

    /** Copies a worksheet that a new one is about to replace, if it may have answers that were never saved. */
    public Optional<Path> reviewKeepUnsaved(Path worksheet, Cancellation cancellation) {
        return new Reviews(jobs).keepUnsaved(worksheet, cancellation);
    }

    /** Creates, shows and labels matches. All calls on it report to this progress and stop at this cancellation. */
    public Matches matches(Progress progress, Cancellation cancellation) {
        return new Matches(jobs, progress, cancellation);
    }

    /** Puts corrections into their source. All calls on it stop at this cancellation. */
    public WriteBacks writeBacks(Cancellation cancellation) {
        return new WriteBacks(jobs, cancellation);
    }

    /** Exports, replays and suggests workflows. All calls on it keep to the branch that is current now. */
    public Workflows workflows(Cancellation cancellation) {
        Jobs staying = jobs.staying();
        return new Workflows(with(staying), staying, cancellation);
    }

    /** The rules, maps, matches and fusions in force, in order of creation. */
    public Result declarations() {
        return new Result(new DeclarationListings(jobs).all());
    }

    /** Looks into and drops single declarations. All calls on it stop at this cancellation. */
    public Declared declared(Cancellation cancellation) {
        return new Declared(jobs, cancellation);
    }

    /** Lists and refreshes views. All calls on it report to this progress and stop at this cancellation. */
    public Views views(Progress progress, Cancellation cancellation) {
        return new Views(jobs, progress, cancellation);
    }

    /** Undoes, redoes, branches and compares. All calls on it report to this progress and stop at this cancellation. */
    public Branches branches(Progress progress, Cancellation cancellation) {
        return new Branches(jobs, progress, cancellation);
    }

    /** Copies the history, {@code weft.yaml} and the activity log into a .zip, or else a SQLite file. */
    public Result backup(Path file) {
        history.checkMay("make a backup");
        return new Result(new Backups(workspace).write(file));
    }

    /** Fills this workspace, which must have no history, from a backup. */
    public Result restore(Path file) {
        history.checkMay("restore a backup");
        if (confinement.isPresent()) {
            throw Confinement.refusal("A backup may name any source, so it cannot be restored through the server.");
        }
        return new Result(new Backups(workspace).restore(file));
    }

    /** The steps of the current branch, oldest first, and which are undone. */
    public Result history() {
        return new Result(StepListings.current(history.tree()));
    }

    @Override
    public void close() {
        if (!isOwner) {
            return;
        }
        try (workspace;
                sources) {
            jobs.close();
        }
    }
}
