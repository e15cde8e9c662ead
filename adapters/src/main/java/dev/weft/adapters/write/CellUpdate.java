package dev.weft.adapters.write;

import dev.weft.adapters.data.TableName;

/**
 * One correction. The column of {@code to} is as the corrections leave it, which may be wider than it is stored.
 *
 * @param row the name that the user knows the row by
 */
public record CellUpdate(TableName table, String row, Cell from, Cell to) {
    public String column() {
        return from.name();
    }

    @Override
    public String toString() {
        return table + "." + column() + " in row " + row;
    }
}
