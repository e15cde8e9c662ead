package dev.weft.mediator.job;

import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one engine of an open workspace, which starts with the first job that needs it. */
final class SharedEngine implements AutoCloseable {
    private final Workspace workspace;
    private final Sources sources;
    private @Nullable DuckDbEngine engine;

    SharedEngine(Workspace workspace, Sources sources) {
        this.workspace = workspace;
        this.sources = sources;
    }

    /** An engine's reach is fixed when it starts, so a change to the sources of files calls for a new one. */
    synchronized DuckDbEngine of(Config config) {
        Set<Path> scanned = sources.scannedPaths(config);
        if (engine != null && !engine.scanned().equals(scanned)) {
            engine.retire();
            engine = null;
        }
        if (engine == null) {
            engine = new DuckDbEngine(workspace.cache(), scanned, config.memoryLimit());
        }
        return engine;
    }

    @Override
    public synchronized void close() {
        if (engine != null) {
            engine.close();
        }
    }
}
