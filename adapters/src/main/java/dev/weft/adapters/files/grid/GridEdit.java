package dev.weft.adapters.files.grid;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.files.format.ColumnSpelling;
import dev.weft.adapters.files.format.FileEdit;
import dev.weft.adapters.write.WriteReport;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** An edit at its place in a grid's row. */
public record GridEdit(FileEdit edit, GridLayout.Placed place) {
    /** Hands over each row that has edits, with those from left to right. */
    public static void each(
            GridRows grid,
            GridLayout layout,
            List<FileEdit> edits,
            WriteReport report,
            Cancellation cancellation,
            BiConsumer<GridRow, List<GridEdit>> action) {
        ListMultimap<Long, FileEdit> byRow = Multimaps.index(edits, FileEdit::row);
        AtomicLong count = new AtomicLong();
        GridScan.visit(grid, layout, cancellation, row -> {
            List<FileEdit> own = byRow.get(count.getAndIncrement());
            if (row == null) {
                own.forEach(edit -> report.skip(edit.update(), "its row is a blank line"));
            } else if (!own.isEmpty()) {
                action.accept(
                        row,
                        own.stream()
                                .map(edit -> new GridEdit(
                                        edit,
                                        layout.place(List.of(edit.column())).get(0)))
                                .sorted(Comparator.comparingInt(GridEdit::position))
                                .toList());
            }
        });
    }

    public int position() {
        return place.position();
    }

    /** The new value as this row's cell would spell it; "" for NULL. */
    public String spelt(GridRow row) {
        return ColumnSpelling.of(
                edit.to(), Objects.toString(edit.to().text(), ""), place.notation(), row.cell(position()));
    }
}
