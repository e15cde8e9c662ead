package dev.weft.mediator.quality;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.MisfitException;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.layer.Layered;
import dev.weft.cleaning.lineage.Lineage;
import dev.weft.cleaning.score.CellScores;
import dev.weft.cleaning.score.ColumnScore;
import dev.weft.cleaning.score.Marks;
import dev.weft.cleaning.score.TableScores;
import dev.weft.linkage.link.Link;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.declare.Learning;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.semantic.ColumnTypes;
import dev.weft.mediator.sql.QueryBinder;
import dev.weft.mediator.sql.Watcher;
import dev.weft.mediator.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** The cell scores and row keys that one job sees, each worked out when first asked for. Making one touches nothing. */
public final class Quality {

    private final Workspace workspace;
    private final Catalog catalog;
    private final Readings readings;
    private final Supplier<? extends PlanRunner> runners;
    private final InForce inForce;
    private final RowKeys keys;
    private final References references;
    private final ColumnTypes types;
    private final Scoring scoring;
    private final Map<TableName, CellScores> current = new HashMap<>();
    private final Map<TableName, RowKey> rowKeys = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    /**
     * @param runners makes a new runner on the catalog. Each table gets its own, so that its rows are soon let go.
     * @param links each table's joins and links to like tables, in and out, as the last profile run found them
     */
    public Quality(
            Workspace workspace,
            InForce inForce,
            Pins pins,
            Readings readings,
            Supplier<? extends PlanRunner> runners,
            Function<TableName, List<Link>> links,
            ColumnTypes types) {
        this.types = types;
        this.workspace = workspace;
        this.readings = readings;
        this.catalog = readings.catalog();
        this.runners = runners;
        this.inForce = inForce;
        this.keys = new RowKeys(workspace, catalog, pins, inForce);
        this.references = new References(catalog, links, new Counterparts(types::profile), inForce.links(), notes::add);
        this.scoring = new Scoring(workspace, inForce.step(), readings, runners, keys, references, types, notes::add);
    }

    /** The summary of a table's scores as they were last stored, unless the user has decided anything since. It asks no store. */
    public Optional<TableScores> lastScores(TableName table) {
        return last(table).map(ScoreCache.Entry::summary);
    }

    /** Those scores, or else the present ones. The rest of the job goes by them too. */
    public CellScores lastCells(TableName table) {
        return current.computeIfAbsent(
                table,
                unused -> last(table)
                        .map(entry ->
                                new ScoreCache(workspace, table).scores(entry, readings.corrections(table, runners)))
                        .orElseGet(() -> scoring.load(table)));
    }

    private Optional<ScoreCache.Entry> last(TableName table) {
        return new ScoreCache(workspace, table).read().filter(entry -> entry.step() == inForce.step());
    }

    /** The summary of a table's scores as they were last stored, whatever has happened since. */
    public static Optional<TableScores> storedScores(Workspace workspace, TableName table) {
        return new ScoreCache(workspace, table).read().map(ScoreCache.Entry::summary);
    }

    /** Drops a table's stored scores, so that they are worked out when next needed. */
    public static void forgetScores(Workspace workspace, TableName table) {
        new ScoreCache(workspace, table).forget();
    }

    /** The summary of the table's scores as it is now. */
    public TableScores scores(TableName table) {
        return cells(table).summary();
    }

    /** The plan with {@code CLEANLINESS} and {@code SUSPECTS} worked out, or the plan itself if it asks for neither. */
    public RelNode rewrite(PlanRunner runner, RelNode plan) {
        return lineage(runner).rewrite(plan);
    }

    /** Traces the runner's plans to these scores. */
    public Lineage lineage(PlanRunner runner) {
        return new Lineage(runner, this::cells, this::isForeignKey);
    }

    /** The foreign keys into and out of a table that the last profile run or a user gave. */
    public List<Link> foreignKeys(TableName table) {
        return references.foreignKeys(table);
    }

    private boolean isForeignKey(ColumnName column) {
        return references.of(catalog.schema(column.table())).references().stream()
                .anyMatch(reference -> reference.key().columns().contains(column.column()));
    }

    /** The table's cells that are more likely wrong than right, the likeliest first. */
    public RelNode errors(PlanRunner runner, TableName table, int limit) {
        CellScores scores = underRules(runner, table);
        RelNode all = scores.suspects(runner);
        long suspects = scores.marks().isPresent() && limit < Integer.MAX_VALUE
                ? runner.count(all)
                : scores(table).columns().stream()
                        .mapToLong(ColumnScore::suspects)
                        .sum();
        if (suspects <= limit) {
            return all;
        }
        notes.add("These are the first " + limit + " of " + suspects + " suspect cells.");
        return runner.builder().push(all).limit(0, limit).build();
    }

    /** The scores of a table's cells as its rules leave them. */
    public CellScores underRules(PlanRunner runner, TableName table) {
        Optional<Marks> rules = catalog.rules(table).isEmpty()
                ? Optional.empty()
                : ruled(runner, table).marks();
        return rules.map(cells(table)::under).orElse(cells(table));
    }

    private Layered ruled(PlanRunner runner, TableName table) {
        return (Layered) binder(readings, runner).rows(table);
    }

    /** The failure with the key of a row that holds the misfit, in one of the tables that the plan reads. */
    public WeftException locate(MisfitException misfit, RelNode plan) {
        try (PlanRunner runner = runners.get()) {
            return new MisfitSearch(runner, (schema, stored) -> key(runner, schema, stored)).locate(misfit, plan);
        } catch (WeftException e) {
            misfit.addSuppressed(e);
            return misfit;
        }
    }

    /** What a table's rows are known by throughout the job. */
    public RowKey key(PlanRunner runner, TableName table) {
        return rowKeys.computeIfAbsent(
                table, unused -> key(runner, catalog.schema(table), Keyed.stored(runner.scan(table))));
    }

    /** What a table's stored rows are known by now. */
    RowKey key(PlanRunner runner, TableSchema schema, RelNode stored) {
        return keys.now(runner, schema, stored);
    }

    /** A binder that reads tables so, and knows their keys, links and scores from here. */
    public QueryBinder binder(Readings read, PlanRunner runner) {
        return binder(read, runner, Watcher.live(read));
    }

    /** The same, with a watcher that may give it the rows of materialized views. */
    public QueryBinder binder(Readings read, PlanRunner runner, Watcher watcher) {
        Learning learning = new Learning(inForce, types.library(), workspace.matchCache(), catalog.work());
        return new QueryBinder(
                catalog, runner, new ScoredTables(this, workspace, read, runner, types, learning), watcher);
    }

    /** What the user should know about the scores that were used so far. */
    public List<String> notes() {
        return notes.stream().distinct().toList();
    }

    /** The scores of a table's cells as it is now. */
    public CellScores cells(TableName table) {
        return current.computeIfAbsent(table, scoring::load);
    }

    /** The tables whose scores were used so far. */
    public Set<TableName> scored() {
        return Set.copyOf(current.keySet());
    }

    /** Text that differs whenever a table's scores may. It scores nothing. */
    public String basis(TableName table) {
        return scoring.basis(table);
    }
}
