package dev.weft.mediator.view;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.semantic.TypedOperations;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.sql.Watcher;
import dev.weft.mediator.workspace.Config;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** What views need of one call's unchanging sight of the workspace. */
public interface ViewJob extends AutoCloseable {
    Config config();

    InForce inForce();

    Readings readings();

    Session session();

    Quality quality();

    TypedOperations typed();

    Cancellation cancellation();

    /** A query's plan as the binder leaves it. */
    RelNode bound(Statement.Query query, Watcher watcher);

    /** A bound plan with its measures and typed operations written out. */
    RelNode writtenOut(RelNode bound);

    /** A query's plan with all views expanded, also those that are stored. */
    RelNode typedPlan(Statement.Query query);

    List<String> notes();

    @Override
    void close();
}
