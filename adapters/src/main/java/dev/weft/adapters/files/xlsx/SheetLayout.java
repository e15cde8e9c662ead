package dev.weft.adapters.files.xlsx;

import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.files.grid.GridLayout;
import dev.weft.adapters.source.Column;
import java.util.List;

/**
 * All that was settled about a sheet.
 *
 * @param width the number of cells that its rows are filled up to
 */
record SheetLayout(int width, GridLayout grid, List<String> notes) implements Layout {
    @Override
    public List<Column> columns() {
        return grid.columns();
    }

    @Override
    public long rows() {
        return grid.rows();
    }
}
