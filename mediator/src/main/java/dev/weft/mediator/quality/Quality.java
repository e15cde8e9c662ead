package dev.weft.mediator.quality;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.MisfitException;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.detect.Related;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.key.RowKeyChoice;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.layer.Layer;
import dev.weft.cleaning.layer.Layered;
import dev.weft.cleaning.lineage.Lineage;
import dev.weft.cleaning.missing.MissingSpellings;
import dev.weft.cleaning.score.CellScores;
import dev.weft.cleaning.score.ColumnScore;
import dev.weft.cleaning.score.Marks;
import dev.weft.cleaning.score.Scorer;
import dev.weft.cleaning.score.TableScores;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.declare.Learning;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.semantic.ColumnTypes;
import dev.weft.mediator.sql.QueryBinder;
import dev.weft.mediator.sql.Tables;
import dev.weft.mediator.sql.Watcher;
import dev.weft.mediator.workspace.TableMeasures;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/**
 * The cell scores that one job sees. A table is scored when first asked about, unless the cache has scores of the same
 * version of it and of the tables that it refers to. Making one touches nothing.
 */
public final class Quality {
    /** Raise this when the detectors or the file format change, so that older scores are worked out again. */
    private static final int METHOD = 7;

    private final Workspace workspace;
    private final Catalog catalog;
    private final Readings readings;
    private final Supplier<? extends PlanRunner> runners;
    private final InForce inForce;
    private final RowKeys keys;
    private final References references;
    private final ColumnTypes types;
    private final Map<TableName, CellScores> current = new HashMap<>();
    private final Map<TableName, TableVersion> versions = new HashMap<>();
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
        this.keys = new RowKeys(pins, inForce);
        this.references = new References(catalog, links, new Counterparts(types::profile), inForce.links(), notes::add);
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
                        .orElseGet(() -> load(table)));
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

    /** What a table's stored rows are known by now. A declared key needs no look at them once it is pinned. */
    RowKey key(PlanRunner runner, TableSchema schema, RelNode stored) {
        Optional<RowKey> expected = expectedKey(schema);
        if (expected.filter(key -> keys.isPinned(schema.name(), key)
                        && key.origin() == RowKey.Origin.DECLARED
                        && key.columns().equals(schema.primaryKey()))
                .isPresent()) {
            return expected.get();
        }
        RowKeyChoice choice = new RowKeyChoice(runner, schema, stored);
        RowKey meant = keys.settle(schema, expected, choice);
        return choice.holds(meant) ? meant : RowKey.FINGERPRINT;
    }

    /** A binder that reads tables so, and knows their keys, links and scores from here. */
    public QueryBinder binder(Readings read, PlanRunner runner) {
        return binder(read, runner, Watcher.live(read));
    }

    /** The same, with a watcher that may give it the rows of stored views. */
    public QueryBinder binder(Readings read, PlanRunner runner, Watcher watcher) {
        return new QueryBinder(
                catalog,
                runner,
                new Tables() {
                    @Override
                    public RelNode scan(TableName table, List<Layer> further) {
                        return read.scan(table, runner, further);
                    }

                    @Override
                    public boolean isRaw() {
                        return read.isRaw();
                    }

                    @Override
                    public Corrections corrections(TableName table) {
                        return read.corrections(table, runner);
                    }

                    @Override
                    public CellScores scores(TableName table) {
                        return cells(table);
                    }

                    @Override
                    public RowKey key(TableName table) {
                        return Quality.this.key(runner, table);
                    }

                    @Override
                    public List<Link> foreignKeys(TableName table) {
                        return references.foreignKeys(table);
                    }

                    @Override
                    public ColumnTypes types() {
                        return types;
                    }

                    @Override
                    public Learning learning() {
                        return new Learning(inForce, types.library(), workspace.matchCache(), catalog.work());
                    }
                },
                watcher);
    }

    private Optional<RowKey> expectedKey(TableSchema schema) {
        TableName table = schema.name();
        return keys.expected(
                schema,
                workspace.config().key(table, catalog.source(table.source()).defaultSchema()));
    }

    /** What the user should know about the scores that were used so far. */
    public List<String> notes() {
        return notes.stream().distinct().toList();
    }

    /** The scores of a table's cells as it is now. */
    public CellScores cells(TableName table) {
        return current.computeIfAbsent(table, this::load);
    }

    /** The tables whose scores were used so far. */
    public Set<TableName> scored() {
        return Set.copyOf(current.keySet());
    }

    /** Text that differs whenever a table's scores may. It scores nothing. */
    public String basis(TableName table) {
        Corrections corrections = readings.corrections(table, runners);
        return basis(corrections, references.of(corrections.schema()));
    }

    private String basis(Corrections corrections, Related related) {
        TableSchema schema = corrections.schema();
        // Versions are taken before any rows are read, so a change during scoring shows next time.
        List<Object> parts = new ArrayList<>(List.of(
                METHOD, types.library().digest(), schema.columns(), token(schema.name()), corrections.holding()));
        parts.add(related);
        parts.add(missing(schema));
        related.tables()
                .forEach(other -> parts.addAll(List.of(
                        token(other), readings.corrections(other, runners).holding())));
        return ScoreCache.digest(parts);
    }

    private CellScores load(TableName table) {
        Corrections corrections = readings.corrections(table, runners);
        Optional<RowKey> expected = expectedKey(corrections.schema());
        Related related = references.of(corrections.schema());
        String basis = basis(corrections, related);

        ScoreCache cache = new ScoreCache(workspace, table);
        ScoreCache.Entry entry = cache.read()
                .filter(stored -> stored.basis().equals(basis)
                        && expected.map(stored.meant()::equals)
                                .orElse(stored.summary().rows() == 0))
                .orElseGet(() -> score(corrections, expected, related, basis, cache));
        if (entry.step() != inForce.step()) {
            cache.write(entry.at(inForce.step()));
        }
        if (!entry.used().equals(entry.meant())) {
            notes.add(
                    "The key of " + table + " ("
                            + String.join(", ", entry.meant().columns())
                            + ") is repeated or missing in some rows, so its rows are known by fingerprint until that is mended.");
        }
        return cache.scores(entry, corrections);
    }

    private ScoreCache.Entry score(
            Corrections corrections, Optional<RowKey> expected, Related related, String basis, ScoreCache cache) {
        try (PlanRunner runner = runners.get()) {
            TableSchema schema = corrections.schema();
            RelNode read = runner.scan(schema.name());
            RelNode stored = runner.share(Keyed.stored(read));
            RowKeyChoice choice = new RowKeyChoice(runner, catalog.schema(schema.name()), stored);
            RowKey meant = keys.settle(schema, expected, choice);
            RowKey used = choice.holds(meant) ? meant : RowKey.FINGERPRINT;
            RelNode rows = Keyed.withNames(runner, read, stored, used);
            Path file = cache.newFile();
            Map<String, SemanticType> typed = types.ofTable(runner, schema, catalog.version(schema.name()), rows);
            TableScores summary = new Scorer(
                            runner,
                            related,
                            typed,
                            Maps.transformValues(missing(schema), MissingSpellings::declared),
                            Counting.Limits.USUAL)
                    .score(schema, rows, choice.rows(), used, corrections.namedBy(used), file);
            ScoreCache.Entry entry = new ScoreCache.Entry(
                    basis, inForce.step(), meant, used, summary, String.valueOf(file.getFileName()));
            cache.write(entry);
            return entry;
        }
    }

    /** The lists of spellings of "missing" in {@code weft.yaml}, by column. */
    private Map<String, List<String>> missing(TableSchema schema) {
        TableName table = schema.name();
        TableMeasures set = workspace
                .config()
                .measures(table, catalog.source(table.source()).defaultSchema());
        Map<String, List<String>> lists = new TreeMap<>();
        schema.columnNames().forEach(column -> set.missingIn(column).ifPresent(words -> lists.put(column, words)));
        return lists;
    }

    /** Where a store cannot tell its version, the token is one that never comes again. */
    private String token(TableName table) {
        TableVersion version = versions.computeIfAbsent(table, catalog::version);
        return version.isUnchangedSince(version)
                ? version.token()
                : UUID.randomUUID().toString();
    }
}
