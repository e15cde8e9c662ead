package dev.weft.adapters.files.format;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ParquetFiles;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.write.WriteReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One kind of file, as one source reads it: first all of a file, to settle a layout, and then by that layout. */
public interface TableFormat<L extends Layout> {
    Class<L> layoutType();

    L survey(TableFile file, Cancellation cancellation);

    /**
     * Writes all rows. Each wanted column is one of the layout's, or else has the name of one and is plain text: then
     * it gets the values as the file writes them, so that a type can be settled over several files.
     */
    void read(TableFile file, L layout, List<Column> wanted, RowSink sink, Cancellation cancellation)
            throws InferredType.Outgrown;

    /** Fills an empty file with a copy that has the edits, and all else as it is. It reports where it falls short. */
    void copy(
            TableFile file, L layout, List<FileEdit> edits, Path target, WriteReport report, Cancellation cancellation)
            throws IOException;

    /** Where the engine itself finds one of the layout's columns, if the file is Parquet. */
    default Optional<ParquetFiles.Stored> inParquet(L layout, String column) {
        return Optional.empty();
    }
}
