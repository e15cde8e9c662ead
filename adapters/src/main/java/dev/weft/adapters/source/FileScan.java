package dev.weft.adapters.source;

import dev.weft.adapters.data.Cancellation;
import java.util.Optional;

/** A fragment's rows as files that the engine scans by itself, skipping the columns and rows that it does not need. */
public interface FileScan {
    /**
     * The files as they are now, which lie in the source's cache or at its {@link SourceProvider#scannedPath}. They
     * may have to be written first. If there are none after all, the fragment is fetched like any other.
     */
    Optional<Snapshot> prepare(Cancellation cancellation);

    /** The files of one moment. {@code check} throws if they have changed since, as a scan may have seen a mixture. */
    record Snapshot(ParquetFiles files, long rows, Runnable check) {}
}
