package dev.weft.adapters.write;

import dev.weft.adapters.data.Cancellation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes corrected copies of files, and leaves the files as they are. */
public non-sealed interface CopyWriter extends Writable.Writer {
    /** The corrected copy of one file. */
    interface Copy {
        /** The file's path within its source. */
        Path name();

        List<CellUpdate> cells();

        /** Fills an empty file. */
        void writeTo(Path target) throws IOException;
    }

    /** A copy for each file that holds one of the rows. What a copy cannot hold is reported as it is written. */
    List<Copy> copies(List<RowUpdate> updates, WriteReport report, Cancellation cancellation);
}
