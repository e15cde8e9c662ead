package dev.weft.adapters.files.grid;

import dev.weft.adapters.inference.Notation;

/** A row of text cells. */
public interface GridRow {
    /** Where the row starts, counted from 1 as an editor or a spreadsheet shows it. */
    long line();

    /** The number of cells, empty ones included. */
    int size();

    /** The cell's text; "" beyond the end of a short row. */
    String cell(int position);

    /** Whether the cell stood in quotes, so that it is text even if empty. */
    default boolean isQuoted(int position) {
        return false;
    }

    /** Whether the cell holds a number or date that the format spelt plainly, as in 1.234 or 2024-02-01. */
    default boolean isExact(int position) {
        return false;
    }

    default boolean isBlank(int position) {
        return Notation.trim(cell(position)).isEmpty();
    }

    /** The number of cells up to the last that holds anything. */
    default int extent() {
        int extent = size();
        while (extent > 0 && isBlank(extent - 1)) {
            extent--;
        }
        return extent;
    }
}
