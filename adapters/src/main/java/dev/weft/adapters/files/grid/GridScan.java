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
        visit(grid, layout, cancellation, row -> {
            for (int i = 0; row != null && i < places.size(); i++) {
                sink.put(i, value(row, places.get(i), types.get(i)));
            }
            sink.endRow();
        });
    }

    /** Takes a row of data, or null for a blank line that stands for one. */
    interface Visitor<E extends Exception> {
        void visit(@Nullable GridRow row) throws E;
    }

    static <E extends Exception> void visit(
            GridRows grid, GridLayout layout, Cancellation cancellation, Visitor<E> visitor) throws E {
        FilledRows rows = new FilledRows(grid, cancellation);
        boolean started = false;
        for (GridRow row = rows.next(); row != null && row.line() <= layout.lastLine(); row = rows.next()) {
            if (row.line() > layout.afterLine()) {
                for (long blank = 0; started && layout.list() && blank < rows.blanksAbove(); blank++) {
                    visitor.visit(null);
                }
                visitor.visit(row);
            }
            started = row.line() >= layout.afterLine();
        }
    }

    private static @Nullable Object value(GridRow row, GridLayout.Placed place, InferredType type)
            throws InferredType.Outgrown {
        String cell = row.cell(place.position());
        if (cell.isEmpty() && (place.quotesNull() || !row.isQuoted(place.position()))) {
            return null;
        }
        Notation notation = place.notation();
        return notation == null || row.isExact(place.position()) ? type.read(cell) : type.read(cell, notation);
    }
}
