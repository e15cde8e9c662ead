package dev.weft.adapters.files.parquet;

import dev.weft.adapters.duckdb.DuckDbEngine;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A source's own DuckDB, for looking into Parquet files. It starts on first use, and reaches only the source. */
public final class SideEngine implements AutoCloseable {
    private final Path cache;
    private final DuckDbEngine shared;

    /** @param scanned the source's real path, if it has one */
    public SideEngine(Path cache, Optional<Path> scanned) {
        this.cache = cache;
        this.shared = new DuckDbEngine(cache, scanned.map(Set::of).orElse(Set.of()), Optional.empty());
    }

    /** A file that a link leads to may lie elsewhere, and then gets an engine to itself. */
    <T> T reading(Path realFile, Function<DuckDbEngine, T> work) {
        if (shared.canRead(realFile)) {
            return work.apply(shared);
        }
        try (DuckDbEngine single = reaching(Set.of(realFile))) {
            return work.apply(single);
        }
    }

    /** An engine for just these files, which the caller closes. */
    DuckDbEngine reaching(Set<Path> realFiles) {
        return new DuckDbEngine(cache, realFiles, Optional.empty());
    }

    @Override
    public void close() {
        shared.retire();
    }
}
