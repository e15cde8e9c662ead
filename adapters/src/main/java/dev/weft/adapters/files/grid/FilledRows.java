package dev.weft.adapters.files.grid;

import dev.weft.adapters.data.Cancellation;
import org.jspecify.annotations.Nullable;

/** The rows that hold anything, each with the number of blank rows above it. */
final class FilledRows {
    private final GridRows rows;
    private final Cancellation cancellation;
    private long blanksAbove;

    FilledRows(GridRows rows, Cancellation cancellation) {
        this.rows = rows;
        this.cancellation = cancellation;
    }

    @Nullable
    GridRow next() {
        blanksAbove = 0;
        for (GridRow row = rows.next(); row != null; row = rows.next()) {
            cancellation.check();
            // Alone in its row, "" is how a table of one column writes empty text.
            if (row.extent() > 0 || (row.size() == 1 && row.isQuoted(0))) {
                return row;
            }
            blanksAbove++;
        }
        return null;
    }

    long blanksAbove() {
        return blanksAbove;
    }
}
