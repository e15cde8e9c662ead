package dev.weft.cleaning.answer;

import dev.weft.adapters.data.Respelling;
import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.key.RowKey;
import java.util.List;

/** An answer with all that is needed to find its row again, and to notice if that is another row by now. */
public record SavedAnswer(TableName table, RowKey key, Witness witness, CellAnswer cell) {
    /** The same, with its columns spelt as these are. */
    SavedAnswer spelt(List<String> columns) {
        return new SavedAnswer(
                table,
                new RowKey(key.origin(), Respelling.names(key.columns(), columns)),
                witness.spelt(columns),
                new CellAnswer(cell.row(), Respelling.name(cell.column(), columns), cell.was(), cell.value()));
    }
}
