package dev.weft.mediator;

import dev.weft.adapters.error.WeftException;
import dev.weft.index.IndexSnapshot;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.workspace.Location;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.util.List;
import java.util.Optional;

/**
 * What is known of a source without asking it.
 *
 * @param kind empty if the location names no kind of store
 * @param location with no password
 * @param profiledTables empty if it was never profiled
 */
public record SourceOutline(
        String name,
        Optional<String> kind,
        String location,
        List<String> include,
        List<String> exclude,
        boolean isWritable,
        Optional<Long> profiledTables) {
    static List<SourceOutline> all(Workspace workspace, Sources sources) {
        try (IndexSnapshot index = Indexes.read(workspace)) {
            return workspace.config().sources().stream()
                    .map(entry -> of(entry, sources, index))
                    .toList();
        }
    }

    private static SourceOutline of(SourceEntry entry, Sources sources, IndexSnapshot index) {
        long profiled = index.tables().stream()
                .filter(table -> table.source().equals(entry.name()))
                .count();
        return new SourceOutline(
                entry.name(),
                kind(entry, sources),
                Location.hidePassword(entry.location()),
                entry.include(),
                entry.exclude(),
                entry.writable(),
                Optional.of(profiled).filter(unused -> index.sources().contains(entry.name())));
    }

    private static Optional<String> kind(SourceEntry entry, Sources sources) {
        try {
            return Optional.of(sources.kind(entry));
        } catch (WeftException toldWhenItIsAsked) {
            return Optional.empty();
        }
    }
}
