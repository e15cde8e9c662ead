package dev.weft.adapters.write;

import dev.weft.adapters.source.TableSchema;
import java.util.List;
import java.util.stream.Stream;

/**
 * The corrections of one row.
 *
 * @param identity the row's declared key, or all its cells where the table has none
 * @param occurrence which of several rows with that identity is meant, from 1
 */
public record RowUpdate(TableSchema table, List<Cell> identity, long occurrence, List<CellUpdate> cells) {
    /** What the row must hold for the update to be made. */
    public List<Cell> expected() {
        return Stream.concat(identity.stream(), cells.stream().map(CellUpdate::from))
                .distinct()
                .toList();
    }

    @Override
    public String toString() {
        return "row " + cells.get(0).row() + " of " + table.name();
    }
}
