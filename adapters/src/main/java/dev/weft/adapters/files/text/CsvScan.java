package dev.weft.adapters.files.text;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.source.RowSink;
import java.nio.charset.Charset;
import java.util.List;

/** Reads a CSV file by its settled layout. */
final class CsvScan {
    private CsvScan() {}

    /** Whether a row is only space between rows. In a file of one column, {@code ""} is a value. */
    static boolean isGap(CsvRow row, int width) {
        return row.isBlankFrom(0) && !(width == 1 && row.isQuoted(0));
    }

    static void read(
            TableFile file, CsvLayout layout, List<CsvLayout.Placed> wanted, RowSink sink, Cancellation cancellation)
            throws InferredType.Outgrown {
        List<InferredType> types =
                wanted.stream().map(placed -> InferredType.of(placed.column())).toList();
        try (CsvRows rows = new CsvRows(file, Charset.forName(layout.encoding()), layout.delimiter())) {
            CsvRow row = rows.row();
            long gaps = 0;
            for (boolean more = rows.nextFilled() && (!layout.header() || rows.next()); more; more = rows.next()) {
                cancellation.check();
                if (isGap(row, layout.width())) {
                    gaps++;
                    continue;
                }
                // With one column, a blank line between rows is the only way to write NULL.
                for (; gaps > 0 && layout.width() == 1; gaps--) {
                    sink.endRow();
                }
                for (int i = 0; i < wanted.size(); i++) {
                    CsvLayout.Placed placed = wanted.get(i);
                    String field = row.field(placed.position());
                    if (!field.isEmpty() || (row.isQuoted(placed.position()) && !placed.alwaysQuoted())) {
                        sink.put(i, types.get(i).read(field));
                    }
                }
                sink.endRow();
            }
        }
    }
}
