package dev.weft.adapters.files.format;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.RowSink;
import java.util.List;

/** One kind of file, as one source reads it: first all of a file, to settle a layout, and then by that layout. */
public interface TableFormat<L extends Layout> {
    Class<L> layoutType();

    /** Fails if the source's options for this format are wrong. It reads no file. */
    default void check() {}

    L survey(TableFile file, Cancellation cancellation);

    /**
     * Writes all rows. Each wanted column is one of the layout's, or else has the name of one and is plain text: then
     * it gets the values as the file writes them, so that a type can be settled over several files.
     */
    void read(TableFile file, L layout, List<Column> wanted, RowSink sink, Cancellation cancellation)
            throws InferredType.Outgrown;
}
