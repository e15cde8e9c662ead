package dev.weft.mediator.discovery;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.decision.LinkDecision;
import dev.weft.linkage.link.Overlap;
import dev.weft.linkage.link.OverlapMeter;
import dev.weft.linkage.store.GraphStore;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.workspace.Digest;
import dev.weft.mediator.workspace.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Counts the rows of links that users added. A count is kept in the cache until one of the tables is profiled anew. */
final class AddedLinks {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Counted(String basis, Overlap overlap) {}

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
        String basis = Digest.of(List.of(basis(from, link.fromColumns()), basis(to, link.toColumns())));
        Path file =
                scope.workspace().sourceCache(link.fromTable().source()).resolve("link-" + Digest.of(link) + ".json");
        return read(file)
                .filter(counted -> counted.basis().equals(basis))
                .map(Counted::overlap)
                .orElseGet(() -> {
                    try (PlanRunner runner = scope.runner()) {
                        Overlap overlap = OverlapMeter.measure(
                                runner, from.profile(), link.fromColumns(), to.profile(), link.toColumns());
                        file.toFile().getParentFile().mkdirs();
                        WholeFile.write(file, part -> JSON.writeValue(part.toFile(), new Counted(basis, overlap)));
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

    private static Optional<Counted> read(Path file) {
        try {
            return Optional.ofNullable(JSON.readValue(file.toFile(), Counted.class));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
