package dev.weft.cleaning.answer;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.key.RowKey;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Finds the rows of answers in a table as it is now. A row goes by its name. Where a replacement has taken that name
 * away, as other columns do to a fingerprint, it goes by its witness, if no other row can be meant.
 */
final class Whereabouts {
    /** Where an answer's row is. */
    sealed interface Place {}

    record Found(StoredRow row) implements Place {}

    /** The reason can follow "since". */
    record Unknown(String why) implements Place {}

    private final TableSchema schema;
    private final List<String> columns;
    private final Map<List<String>, Map<String, List<StoredRow>>> byKeyAndName = new HashMap<>();
    private final Map<SavedAnswer, List<StoredRow>> alike;

    /** Reads the rows. The answers' columns are spelt as the table's are. */
    Whereabouts(StoredRows table, TableSchema schema, List<SavedAnswer> answers) {
        this.schema = schema;
        this.columns = schema.columnNames();
        List<SavedAnswer> sought = answers.stream()
                .filter(saved -> columns.contains(saved.cell().column()))
                .toList();
        sought.stream()
                .filter(this::hasKey)
                .collect(Collectors.groupingBy(saved -> saved.key().columns()))
                .forEach((parts, some) -> {
                    RowKey key = some.get(0).key();
                    List<CellAnswer> cells =
                            some.stream().map(SavedAnswer::cell).toList();
                    byKeyAndName.put(
                            parts,
                            table.named(
                                    key,
                                    cells.stream().map(CellAnswer::row).collect(Collectors.toSet()),
                                    RowChoice.holding(key, cells)));
                });
        this.alike = table.alike(sought.stream().filter(this::mayBeElsewhere).toList());
    }

    Place of(SavedAnswer saved) {
        if (!columns.contains(saved.cell().column())) {
            return new Unknown("its column is gone");
        }
        List<StoredRow> named = named(saved);
        if (named.size() > 1) {
            return new Unknown(named.size() + " rows now have its key");
        }
        return named.isEmpty() ? byWitness(saved) : new Found(named.get(0));
    }

    /** Why the row that was found may be another than the one that was answered. */
    Optional<String> doubt(SavedAnswer saved, StoredRow row) {
        if (saved.key().isFingerprint()) {
            return Optional.empty();
        } else if (isStillDeclared(saved)) {
            return alike(saved).isEmpty() || alike(saved).contains(row)
                    ? Optional.empty()
                    : Optional.of("what its row held is now under another key");
        } else if (saved.key().origin() == RowKey.Origin.DECLARED
                && saved.witness().cells().isEmpty()
                && columns.size() > saved.key().columns().size()) {
            return Optional.of("the source no longer declares its key, which may name another row");
        }
        String answered = saved.cell().column();
        if (saved.witness().recognises(row, answered)) {
            return Optional.empty();
        }
        return Optional.of((saved.witness().differsFrom(row, answered)
                        ? "the rest of its row has changed"
                        : "the columns that told its row from others are gone")
                + ", so the key may name another row");
    }

    private Place byWitness(SavedAnswer saved) {
        List<StoredRow> rows = alike(saved);
        RowKey key = saved.key();
        if (key.isFingerprint()) {
            long occurrence = key.occurrence(saved.cell().row());
            if (rows.stream().map(StoredRow::texts).distinct().count() > 1) {
                return new Unknown(rows.size() + " rows now hold what its row held");
            }
            return occurrence <= rows.size()
                    ? new Found(rows.get((int) occurrence - 1))
                    : new Unknown("its row has changed or is gone");
        } else if (!hasKey(saved)) {
            return rows.size() == 1
                    ? new Found(rows.get(0))
                    : new Unknown("its key (" + String.join(", ", key.columns())
                            + ") is gone, and nothing else tells its row");
        }
        String name = Portable.text(saved.cell().row());
        List<StoredRow> respelt = rows.stream()
                .filter(row ->
                        Objects.equals(name, row.name(key).map(Portable::text).orElse(null)))
                .toList();
        return respelt.size() == 1 ? new Found(respelt.get(0)) : new Unknown("its row is gone");
    }

    /** Looking for a row by its values is a scan, so it is done only where it can decide something. */
    private boolean mayBeElsewhere(SavedAnswer saved) {
        Witness witness = saved.witness();
        List<StoredRow> named = named(saved);
        boolean isTold = !Collections.disjoint(witness.telling(), columns);
        if (witness.cells().isEmpty()) {
            return false;
        } else if (!named.isEmpty()) {
            return isStillDeclared(saved)
                    && witness.isFarFrom(named.get(0), saved.cell().column());
        } else if (saved.key().isFingerprint()) {
            return isTold || columns.containsAll(witness.cells().keySet());
        }
        return hasKey(saved) ? mayBeRespelt(saved) : isTold;
    }

    private boolean mayBeRespelt(SavedAnswer saved) {
        DataType type =
                schema.column(saved.key().columns().get(0)).orElseThrow().type();
        String name = saved.cell().row();
        return !name.equals(Portable.text(name)) || !(type.isInteger() || type.equals(DataType.TEXT));
    }

    private boolean hasKey(SavedAnswer saved) {
        return columns.containsAll(saved.key().columns());
    }

    private boolean isStillDeclared(SavedAnswer saved) {
        return saved.key().origin() == RowKey.Origin.DECLARED
                && saved.key().columns().equals(schema.primaryKey());
    }

    /** Under another order of the columns, a fingerprint may be that of a row with the same values in other places. */
    private List<StoredRow> named(SavedAnswer saved) {
        return byKeyAndName
                .getOrDefault(saved.key().columns(), Map.of())
                .getOrDefault(saved.cell().row(), List.of())
                .stream()
                .filter(row -> !saved.key().isFingerprint()
                        || !saved.witness().differsFrom(row, saved.cell().column()))
                .toList();
    }

    private List<StoredRow> alike(SavedAnswer saved) {
        return alike.getOrDefault(saved, List.of());
    }
}
