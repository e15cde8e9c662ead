package dev.weft.cleaning.answer;

import dev.weft.adapters.data.Respelling;
import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.key.RowKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An answer with all that is needed to find its row again, and to notice if that is another row by now.
 *
 * @param written what it has become if a write-back that began was committed
 */
public record SavedAnswer(
        TableName table,
        RowKey key,
        Witness witness,
        CellAnswer cell,
        @Nullable SavedAnswer written) {
    public SavedAnswer(TableName table, RowKey key, Witness witness, CellAnswer cell) {
        this(table, key, witness, cell, null);
    }

    SavedAnswer ifWritten(@Nullable SavedAnswer successor) {
        return new SavedAnswer(table, key, witness, cell, successor);
    }

    /** The same, with its columns spelt as these are. */
    SavedAnswer spelt(List<String> columns) {
        return new SavedAnswer(
                table,
                new RowKey(key.origin(), Respelling.names(key.columns(), columns)),
                witness.spelt(columns),
                new CellAnswer(cell.row(), Respelling.name(cell.column(), columns), cell.was(), cell.value()));
    }
}
