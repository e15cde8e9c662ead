package dev.weft.mediator.federation;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.RowSink;

/** Rows that are at hand, as a fragment to feed the engine with. */
record GivenRows(Rows rows) implements Fragment {
    @Override
    public String request() {
        return "given rows";
    }

    @Override
    public void fetch(RowSink sink, Cancellation cancellation) {
        int width = rows.fields().size();
        while (rows.next()) {
            for (int column = 0; column < width; column++) {
                sink.put(column, rows.get(column));
            }
            sink.endRow();
        }
    }
}
