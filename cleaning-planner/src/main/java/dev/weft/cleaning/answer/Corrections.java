package dev.weft.cleaning.answer;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;

/**
 * A table's answers, held against what its source has now. When in doubt an answer is held back: it must never land on
 * another row, or overwrite what the source has since learnt.
 *
 * @param schema the columns as the corrections leave them
 * @param key what the rows of the answers that hold are named by
 * @param holding their {@code was} is spelt as the source spells it now
 * @param rows those rows, by name
 */
public record Corrections(
        TableSchema schema,
        RowKey key,
        List<CellAnswer> holding,
        Map<String, StoredRow> rows,
        List<HeldBack> heldBack) {
    /** An answer that is not applied, and the reason, which can follow "since". */
    public record HeldBack(CellAnswer answer, String why) {}

    private record Found(CellAnswer answer, StoredRow row) {}

    public static Corrections none(TableSchema schema) {
        return new Corrections(schema, RowKey.FINGERPRINT, List.of(), Map.of(), List.of());
    }

    /** Reads the answered rows, and sees which answers hold. */
    public static Corrections of(
            PlanRunner runner,
            TableSchema schema,
            RelNode stored,
            List<SavedAnswer> answers,
            boolean typesAreDeclared) {
        Map<RowKey, List<SavedAnswer>> byKey = answers.stream().collect(Collectors.groupingBy(SavedAnswer::key));
        Map<RowKey, Map<String, List<StoredRow>>> read = new HashMap<>();
        byKey.forEach((key, some) -> read.put(key, rowsOf(new StoredRows(runner, schema, stored), schema, key, some)));

        Map<String, Column> columns = new LinkedHashMap<>();
        schema.columns().forEach(column -> columns.put(column.name(), column));
        Map<List<String>, Found> found = new LinkedHashMap<>();
        List<HeldBack> heldBack = new ArrayList<>();
        for (SavedAnswer saved : answers) {
            CellAnswer cell = saved.cell();
            List<StoredRow> named = read.getOrDefault(saved.key(), Map.of()).getOrDefault(cell.row(), List.of());
            Optional<String> objection = objection(saved, named, schema);
            if (objection.isPresent()) {
                heldBack.add(new HeldBack(cell, objection.get()));
                continue;
            }
            StoredRow row = named.get(0);
            String now = row.text(cell.column());
            boolean agrees = CellValues.same(
                    now, cell.value(), schema.column(cell.column()).orElseThrow());
            Column column = Objects.requireNonNull(columns.get(cell.column()));
            Optional<Column> fitted =
                    agrees ? Optional.of(column) : CellValues.holding(column, cell.value(), typesAreDeclared);
            if (fitted.isEmpty()) {
                heldBack.add(new HeldBack(cell, "the column is now of type " + column.type()));
                continue;
            }
            columns.put(cell.column(), fitted.get());
            String value = agrees ? now : CellValues.plain(cell.value(), fitted.get());
            // Answers that were given under different keys meet under the fingerprint.
            String name = byKey.size() == 1 ? cell.row() : row.fingerprint();
            found.put(List.of(name, cell.column()), new Found(new CellAnswer(name, cell.column(), now, value), row));
        }
        List<CellAnswer> holding = found.values().stream().map(Found::answer).toList();
        if (!typesAreDeclared) {
            columns.replaceAll((name, column) -> Narrowing.of(
                    runner,
                    stored,
                    column,
                    holding.stream()
                            .filter(cell -> cell.isCorrection() && cell.column().equals(name))
                            .toList()));
        }
        return new Corrections(
                schema.withColumns(List.copyOf(columns.values())),
                byKey.size() == 1 ? answers.get(0).key() : RowKey.FINGERPRINT,
                holding,
                found.values().stream()
                        .collect(Collectors.toMap(it -> it.answer().row(), Found::row, (one, same) -> one)),
                heldBack);
    }

    private static Map<String, List<StoredRow>> rowsOf(
            StoredRows table, TableSchema schema, RowKey key, List<SavedAnswer> answers) {
        List<CellAnswer> cells = answers.stream()
                .map(SavedAnswer::cell)
                .filter(cell -> schema.column(cell.column()).isPresent())
                .toList();
        return cells.isEmpty() || !schema.columnNames().containsAll(key.columns())
                ? Map.of()
                : table.named(
                        key,
                        cells.stream().map(CellAnswer::row).collect(Collectors.toSet()),
                        RowChoice.holding(key, cells));
    }

    private static Optional<String> objection(SavedAnswer saved, List<StoredRow> named, TableSchema schema) {
        CellAnswer cell = saved.cell();
        Optional<Column> column = schema.column(cell.column());
        if (column.isEmpty()) {
            return Optional.of("its column is gone");
        } else if (named.isEmpty()) {
            return Optional.of(saved.key().isFingerprint() ? "its row has changed or is gone" : "its row is gone");
        } else if (named.size() > 1) {
            return Optional.of(named.size() + " rows now have its key");
        }
        StoredRow row = named.get(0);
        String now = row.text(cell.column());
        if (!CellValues.same(now, cell.was(), column.get()) && !CellValues.same(now, cell.value(), column.get())) {
            return Optional.of("the cell now holds " + CellAnswer.shown(now));
        }
        return saved.witness().recognises(row, cell.column())
                ? Optional.empty()
                : Optional.of("the rest of its row has changed, so the key may name another row");
    }

    /** The answers that hold, with their rows named by another key. */
    public List<CellAnswer> namedBy(RowKey other) {
        return holding.stream()
                .flatMap(cell -> Objects.requireNonNull(rows.get(cell.row()))
                        .name(other)
                        .map(name -> new CellAnswer(name, cell.column(), cell.was(), cell.value()))
                        .stream())
                .toList();
    }

    /** The same answers, in columns that have become wider. */
    public Corrections withSchema(TableSchema wider) {
        return new Corrections(wider, key, holding, rows, heldBack);
    }

    /** The answers that change a cell. */
    public List<CellAnswer> applied() {
        return holding.stream().filter(CellAnswer::isCorrection).toList();
    }

    /** The rows in which the corrections of these columns lie. */
    public RowChoice rowsOf(Collection<String> columns) {
        return RowChoice.holding(
                key,
                applied().stream()
                        .filter(cell -> columns.contains(cell.column()))
                        .toList());
    }
}
