package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.util.Optional;

/** A session on a workspace's tables as they are stored, for tests beneath the public API. */
public final class RawSession implements AutoCloseable {
    public final Session session;
    private final Sources sources;
    private final DuckDbEngine engine;

    public RawSession(Workspace workspace) {
        Config config = workspace.config();
        Cancellation never = new Cancellation();
        sources = new Sources(workspace);
        engine = new DuckDbEngine(workspace.cache(), sources.scannedPaths(config), Optional.empty());
        session = new Session(
                engine,
                Optional.empty(),
                Readings.raw(new Catalog(sources.of(config), InForce.NOTHING, never)),
                name -> Optional.empty(),
                never,
                true);
    }

    @Override
    public void close() {
        try (sources;
                engine) {
            session.close();
        }
    }
}
