package dev.weft.cleaning.layer;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.answer.RowChoice;
import dev.weft.cleaning.key.RowKey;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The layer of a user's corrections. */
public record Corrected(PlanRunner runner, Corrections corrections) implements Layer {
    private static final List<Field> PATCHES = List.of(
            new Field("key", DataType.TEXT),
            new Field("occurrence", DataType.BIGINT),
            new Field("was", DataType.TEXT),
            new Field("value", DataType.TEXT));

    @Override
    public boolean changes(String column) {
        return corrections.applied().stream().anyMatch(cell -> cell.column().equals(column));
    }

    @Override
    public RowChoice rows(List<String> columns) {
        return corrections.rowsOf(columns);
    }

    @Override
    public void apply(Cells cells, String column) {
        RowKey key = corrections.key();
        List<List<@Nullable Object>> patches = corrections.applied().stream()
                .filter(cell -> cell.column().equals(column))
                .map(cell -> Arrays.<@Nullable Object>asList(
                        key.withoutOccurrence(cell.row()), key.occurrence(cell.row()), cell.was(), cell.value()))
                .toList();
        cells.correct(column, key, runner.hold(Rows.of(PATCHES, patches)));
    }

    @Override
    public String toString() {
        return "corrections";
    }
}
