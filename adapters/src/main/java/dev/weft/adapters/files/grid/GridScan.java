package dev.weft.adapters.files.grid;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.RowSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a grid by its settled layout. */
public final class GridScan {
    private GridScan() {}

    /** {@code wanted} is as in {@link dev.weft.adapters.files.format.TableFormat#read}. */
    public static void read(
            GridRows grid, GridLayout layout, List<Column> wanted, RowSink sink, Cancellation cancellation)
            throws InferredType.Outgrown {
        List<GridLayout.Placed> places = layout.place(wanted);
        List<InferredType> types = wanted.stream().map(InferredType::of).toList();
        FilledRows rows = new FilledRows(grid, cancellation);
        boolean started = false;
        for (GridRow row = rows.next(); row != null && row.line() <= layout.lastLine(); row = rows.next()) {
            if (row.line() > layout.afterLine()) {
                for (long blank = 0; started && layout.list() && blank < rows.blanksAbove(); blank++) {
                    sink.endRow();
                }
                for (int i = 0; i < places.size(); i++) {
                    sink.put(i, value(row, places.get(i), types.get(i)));
                }
                sink.endRow();
            }
            started = row.line() >= layout.afterLine();
        }
    }

    private static @Nullable Object value(GridRow row, GridLayout.Placed place, InferredType type)
            throws InferredType.Outgrown {
        String cell = row.cell(place.position());
        if (cell.isEmpty() && (place.alwaysQuoted() || !row.isQuoted(place.position()))) {
            return null;
        }
        Notation notation = place.notation();
        return notation == null || row.isExact(place.position()) ? type.read(cell) : type.read(cell, notation);
    }
}
