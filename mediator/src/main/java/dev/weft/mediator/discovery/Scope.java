package dev.weft.mediator.discovery;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.link.Link;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.workspace.Workspace;
import java.util.List;
import java.util.function.Supplier;

/** The workspace at one moment, and a maker of runners on its catalog, so that many threads can work on it. */
public record Scope(Workspace workspace, InForce inForce, Catalog catalog, Supplier<PlanRunner> runners) {
    PlanRunner runner() {
        return runners.get();
    }

    Quality quality(Supplier<List<Link>> links) {
        return new Quality(workspace, inForce, catalog, runners, links);
    }
}
