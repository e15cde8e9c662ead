package dev.weft.mediator.federation;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.ForwardingRows;
import dev.weft.adapters.data.Rows;
import java.util.List;

/** The answer of a plan, which keeps its fetch open and fails if a file changed under it. */
record FetchedRows(List<Field> fields, Rows rows, Fetch fetch) implements ForwardingRows {
    @Override
    public boolean next() {
        boolean more = fetch.reading(rows::next);
        if (!more) {
            fetch.checkFiles();
        }
        return more;
    }

    @Override
    public void close() {
        try (fetch) {
            rows.close();
        }
    }
}
