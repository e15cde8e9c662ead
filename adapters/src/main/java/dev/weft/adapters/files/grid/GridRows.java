package dev.weft.adapters.files.grid;

import org.jspecify.annotations.Nullable;

/** One pass over the rows of a file or a sheet. Blank rows may be given or passed over. */
public interface GridRows extends AutoCloseable {
    /** The next row, which is good until the next call; null after the last. */
    @Nullable
    GridRow next();

    @Override
    void close();
}
