package dev.weft.mediator.discovery;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.quality.Pins;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.semantic.ColumnTypes;
import dev.weft.mediator.workspace.Workspace;
import java.util.function.Supplier;

/** The workspace at one moment, and a maker of runners on its catalog, so that many threads can work on it. */
public record Scope(
        Workspace workspace, InForce inForce, Readings readings, TypeLibrary types, Supplier<PlanRunner> runners) {
    public Catalog catalog() {
        return readings.catalog();
    }

    public PlanRunner runner() {
        return runners.get();
    }

    public Quality quality(GraphStore graph) {
        return quality(graph, Pins.atOnce(workspace, inForce));
    }

    public Quality quality(GraphStore graph, Pins pins) {
        return new Quality(
                workspace, inForce, pins, readings, runners, graph::links, new ColumnTypes(types, graph::profile));
    }
}
