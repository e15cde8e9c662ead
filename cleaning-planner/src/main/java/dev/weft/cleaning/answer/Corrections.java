package dev.weft.cleaning.answer;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.DataType;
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
            PlanRunner runner, TableSchema schema, RelNode stored, List<SavedAnswer> given, boolean typesAreDeclared) {
        List<String> names = schema.columnNames();
        StoredRows table = new StoredRows(runner, schema, stored);
        List<SavedAnswer> answers = Unsettled.resolved(table, schema, given).stream()
                .map(it -> it.spelt(names))
                .toList();
        Whereabouts whereabouts = new Whereabouts(table, schema, answers);
        RowKey key = sharedKey(answers, names);

        Map<String, Column> columns = new LinkedHashMap<>();
        schema.columns().forEach(column -> columns.put(column.name(), column));
        Map<List<String>, Found> found = new LinkedHashMap<>();
        List<HeldBack> heldBack = new ArrayList<>();
        for (SavedAnswer saved : answers) {
            CellAnswer cell = saved.cell();
            Whereabouts.Place place = whereabouts.of(saved);
            if (place instanceof Whereabouts.Unknown unknown) {
                heldBack.add(new HeldBack(cell, unknown.why()));
                continue;
            }
            StoredRow row = ((Whereabouts.Found) place).row();
            Optional<String> objection = thirdValue(cell, row).or(() -> whereabouts.doubt(saved, row));
            if (objection.isPresent()) {
                heldBack.add(new HeldBack(cell, objection.get()));
                continue;
            }
            String now = row.text(cell.column());
            boolean agrees = !cell.isCorrection()
                    || CellValues.same(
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
            String name = row.name(key).orElse(cell.row());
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
                key,
                holding,
                found.values().stream()
                        .collect(Collectors.toMap(it -> it.answer().row(), Found::row, (one, same) -> one)),
                heldBack);
    }

    /** Answers that were given under different keys, or under one that is gone, meet under the fingerprint. */
    private static RowKey sharedKey(List<SavedAnswer> answers, List<String> columns) {
        List<List<String>> keys =
                answers.stream().map(saved -> saved.key().columns()).distinct().toList();
        return keys.size() == 1 && columns.containsAll(keys.get(0))
                ? answers.get(answers.size() - 1).key()
                : RowKey.FINGERPRINT;
    }

    /** The answers whose row is found and whose cell has no third value, each with that row. */
    static Map<SavedAnswer, StoredRow> located(StoredRows table, TableSchema schema, List<SavedAnswer> answers) {
        Map<SavedAnswer, SavedAnswer> spelt = Maps.toMap(answers, it -> it.spelt(schema.columnNames()));
        Whereabouts whereabouts = new Whereabouts(table, schema, List.copyOf(spelt.values()));
        Map<SavedAnswer, StoredRow> rows = new HashMap<>();
        spelt.forEach((given, saved) -> {
            if (whereabouts.of(saved) instanceof Whereabouts.Found found
                    && thirdValue(saved.cell(), found.row())
                            .or(() -> whereabouts.doubt(saved, found.row()))
                            .isEmpty()) {
                rows.put(given, found.row());
            }
        });
        return rows;
    }

    private static Optional<String> thirdValue(CellAnswer cell, StoredRow row) {
        Column column = row.schema().column(cell.column()).orElseThrow();
        String now = row.text(cell.column());
        // In text, 1.10 and 1.1 may be two things. But some formats cannot tell empty text from NULL.
        boolean isRespelt = Objects.equals(Portable.text(now), Portable.text(cell.was()))
                && (column.type().kind() != DataType.Kind.TEXT || Portable.text(now) == null);
        return isRespelt || CellValues.same(now, cell.was(), column) || CellValues.same(now, cell.value(), column)
                ? Optional.empty()
                : Optional.of("the cell now holds " + CellAnswer.shown(now));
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
