package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.workspace.Config;

/** One call's view of the workspace, which stays the same throughout, and the session that runs its plans. */
record Job(Config config, InForce inForce, Catalog catalog, Session session, Cancellation cancellation)
        implements AutoCloseable {
    @Override
    public void close() {
        session.close();
    }
}
