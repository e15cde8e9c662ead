package dev.weft.adapters.files.format;

import dev.weft.adapters.source.Column;
import dev.weft.adapters.write.Cell;
import dev.weft.adapters.write.CellUpdate;

/**
 * A correction at its place in one file.
 *
 * @param row among the file's rows of data, from 0
 * @param column one of the layout's
 */
public record FileEdit(long row, Column column, CellUpdate update) {
    public Cell to() {
        return update.to();
    }
}
