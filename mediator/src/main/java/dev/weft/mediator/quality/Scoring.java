package dev.weft.mediator.quality;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.detect.Related;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.key.RowKeyChoice;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.missing.MissingSpellings;
import dev.weft.cleaning.score.CellScores;
import dev.weft.cleaning.score.Scorer;
import dev.weft.cleaning.score.TableScores;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.semantic.ColumnTypes;
import dev.weft.mediator.workspace.TableMeasures;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Scores a table, unless the cache has scores of the same version of it and of the tables that it refers to. */
final class Scoring {
    /** Raise this when the detectors or the file format change, so that older scores are worked out again. */
    private static final int METHOD = 9;

    private final Workspace workspace;
    private final long step;
    private final Catalog catalog;
    private final Readings readings;
    private final Supplier<? extends PlanRunner> runners;
    private final RowKeys keys;
    private final References references;
    private final ColumnTypes types;
    private final Consumer<String> notes;
    private final Map<TableName, TableVersion> versions = new HashMap<>();

    /** @param step the step of the history that the job sees */
    Scoring(
            Workspace workspace,
            long step,
            Readings readings,
            Supplier<? extends PlanRunner> runners,
            RowKeys keys,
            References references,
            ColumnTypes types,
            Consumer<String> notes) {
        this.workspace = workspace;
        this.step = step;
        this.catalog = readings.catalog();
        this.readings = readings;
        this.runners = runners;
        this.keys = keys;
        this.references = references;
        this.types = types;
        this.notes = notes;
    }

    /** Text that differs whenever a table's scores may. */
    String basis(TableName table) {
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

    /** The scores of a table's cells as it is now. */
    CellScores load(TableName table) {
        Corrections corrections = readings.corrections(table, runners);
        Optional<RowKey> expected = keys.expected(corrections.schema());
        Related related = references.of(corrections.schema());
        String basis = basis(corrections, related);

        ScoreCache cache = new ScoreCache(workspace, table);
        ScoreCache.Entry entry = cache.read()
                .filter(stored -> stored.basis().equals(basis)
                        && expected.map(stored.meant()::equals)
                                .orElse(stored.summary().rows() == 0))
                .orElseGet(() -> score(corrections, expected, related, basis, cache));
        if (entry.step() != step) {
            cache.write(entry.at(step));
        }
        if (!entry.used().equals(entry.meant())) {
            notes.accept(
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
            RowKeys.Settled key = keys.settle(schema, expected, choice);
            RowKey used = key.used();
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
            ScoreCache.Entry entry =
                    new ScoreCache.Entry(basis, step, key.meant(), used, summary, String.valueOf(file.getFileName()));
            cache.write(entry);
            return entry;
        }
    }

    /** The lists of spellings of "missing" in {@code weft.yaml}, by column. */
    private Map<String, List<String>> missing(TableSchema schema) {
        TableMeasures set = catalog.measures(workspace.config(), schema.name());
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
