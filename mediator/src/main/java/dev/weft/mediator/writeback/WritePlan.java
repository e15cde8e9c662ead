package dev.weft.mediator.writeback;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.write.CellUpdate;
import dev.weft.adapters.write.RowUpdate;
import dev.weft.adapters.write.WriteReport;
import dev.weft.cleaning.answer.Answers;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.answer.Rewriting;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.answer.StoredRows;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The corrections of one source as updates, and what becomes of each. Rules and repairs have no part in it. */
final class WritePlan {
    private static final List<Field> FIELDS = Field.texts("table", "row", "column", "old", "new", "state", "statement");

    private final String source;
    private final Answers answers;
    private final Map<TableName, Rewriting> tables = new LinkedHashMap<>();
    private final List<List<@Nullable Object>> stale = new ArrayList<>();
    private final WriteReport report = new WriteReport();

    WritePlan(Job job, String source) {
        this.source = source;
        this.answers = job.inForce().answers();
        for (TableName table : tablesOf(source, answers)) {
            try {
                Corrections corrections = job.readings().corrections(table, job.session());
                corrections.heldBack().forEach(it -> addStale(table, it.answer(), it.why()));
                if (!corrections.applied().isEmpty()) {
                    TableSchema schema = job.catalog().schema(table);
                    tables.put(
                            table,
                            new Rewriting(job.session(), stored(job, table), schema, answers.of(table), corrections));
                }
            } catch (WeftException e) {
                if (e.code() != ErrorCode.UNKNOWN_TABLE) {
                    throw e;
                }
                answers.of(table).forEach(it -> addStale(table, it.cell(), "its table is gone"));
            }
        }
    }

    static List<TableName> tablesOf(String source, Answers answers) {
        return answers.byTable().keySet().stream()
                .filter(table -> table.source().equals(source))
                .sorted()
                .toList();
    }

    static StoredRows stored(Job job, TableName table) {
        return new StoredRows(
                job.session(),
                job.catalog().schema(table),
                Readings.raw(job.catalog()).scan(table, job.session(), List.of()));
    }

    private void addStale(TableName table, CellAnswer cell, String why) {
        if (cell.isCorrection()) {
            stale.add(Arrays.asList(
                    table.toString(), cell.row(), cell.column(), cell.was(), cell.value(), "stale: " + why, null));
        }
    }

    String source() {
        return source;
    }

    WriteReport report() {
        return report;
    }

    /** The updates that are not skipped so far. */
    List<RowUpdate> open() {
        return updates().filter(update -> !report.isSkipped(update)).toList();
    }

    /** The number of corrections that are not skipped so far. */
    int openCells() {
        return (int) cells().filter(cell -> report.whySkipped(cell).isEmpty()).count();
    }

    /** The number of corrections that are stale or skipped. */
    long leftOut() {
        return stale.size() + cells().count() - openCells();
    }

    /** Skips what only a file could take, where the order of rows tells identical ones apart. */
    void skipAmbiguous() {
        tables.values().forEach(table -> table.skipAmbiguous(report));
    }

    /** Whether the planned tables still have the answers that they were planned with. */
    boolean holdsUnder(Answers now) {
        return tables.keySet().stream().allMatch(table -> now.of(table).equals(answers.of(table)));
    }

    /** What the answers become by the open updates. {@code schemas} is given a table's expected columns. */
    Map<SavedAnswer, SavedAnswer> successors(PlanRunner runner, Function<TableSchema, TableSchema> schemas) {
        Map<SavedAnswer, SavedAnswer> successors = new LinkedHashMap<>();
        for (Rewriting table : tables.values()) {
            successors.putAll(
                    table.successors(runner, schemas.apply(table.corrected()), update -> !report.isSkipped(update)));
        }
        return successors;
    }

    /** A row for each correction. Those that are not left out have this state. */
    Rows rows(String state, BiFunction<RowUpdate, CellUpdate, @Nullable String> statement) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        updates()
                .forEach(update -> update.cells()
                        .forEach(cell -> rows.add(Arrays.asList(
                                cell.table().toString(),
                                cell.row(),
                                cell.column(),
                                cell.from().text(),
                                cell.to().text(),
                                report.whySkipped(cell)
                                        .map(why -> "skipped: " + why)
                                        .orElse(state),
                                report.whySkipped(cell).isEmpty() ? statement.apply(update, cell) : null))));
        rows.addAll(stale);
        return Rows.of(FIELDS, rows);
    }

    private Stream<RowUpdate> updates() {
        return tables.values().stream().flatMap(table -> table.updates().stream());
    }

    private Stream<CellUpdate> cells() {
        return updates().flatMap(update -> update.cells().stream());
    }
}
