package dev.weft.mediator.discovery;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.decision.LinkDecision;
import dev.weft.linkage.link.Overlap;
import dev.weft.linkage.link.OverlapMeter;
import dev.weft.linkage.store.GraphStore;
import dev.weft.linkage.store.StoredProfile;
import java.nio.file.Path;
import java.util.List;

/** Counts the rows of links that users added. A count is kept in the cache until one of the tables is profiled anew. */
final class AddedLinks {
    private final Scope scope;
    private final GraphStore graph;

    AddedLinks(Scope scope, GraphStore graph) {
        this.scope = scope;
        this.graph = graph;
    }

    /** Fails if the columns cannot be compared or read. */
    Overlap measure(LinkDecision link) {
        StoredProfile from = graph.profile(link.fromTable()).orElseThrow();
        StoredProfile to = graph.profile(link.toTable()).orElseThrow();
        List<Object> basis = List.of(basis(from, link.fromColumns()), basis(to, link.toColumns()));
        Path folder = scope.workspace().sourceCache(link.fromTable().source()).resolve("links");
        CachedFigures<Overlap> cache = new CachedFigures<>(folder, link, Overlap.class);
        return cache.read(() -> basis).orElseGet(() -> {
            try (PlanRunner runner = scope.runner()) {
                Overlap overlap = OverlapMeter.measure(
                        runner, from.profile(), link.fromColumns(), to.profile(), link.toColumns());
                cache.write(basis, overlap);
                return overlap;
            }
        });
    }

    private static List<Object> basis(StoredProfile table, List<String> columns) {
        return List.of(
                table.version(),
                String.valueOf(table.corrections()),
                table.profile().columnsNamed(columns).stream()
                        .map(column -> List.of(
                                column.values(),
                                column.distinct(),
                                column.sketch().hashCode()))
                        .toList());
    }
}
