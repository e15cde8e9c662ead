package dev.weft.mediator;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.index.IndexSnapshot;
import dev.weft.mediator.listing.SourceListings;
import dev.weft.mediator.workspace.Location;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Sources;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What is known of a source.
 *
 * @param kind empty if the location names no kind of store
 * @param location with no password
 * @param tables in the order of their names: those that were profiled, or those that it listed when it was asked
 * @param problem why it did not answer, if it was asked
 */
public record SourceOutline(
        String name,
        Optional<String> kind,
        String location,
        List<String> include,
        List<String> exclude,
        boolean isWritable,
        boolean isProfiled,
        List<TableName> tables,
        Optional<String> problem) {
    public SourceOutline {
        tables = tables.stream()
                .sorted(Comparator.comparing(TableName::local, String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    static SourceOutline of(SourceEntry entry, Sources sources, IndexSnapshot index) {
        return new SourceOutline(
                entry.name(),
                kind(entry, sources),
                Location.hidePassword(entry.location()),
                entry.include(),
                entry.exclude(),
                entry.writable(),
                index.sources().contains(entry.name()),
                index.tables().stream()
                        .filter(table -> table.source().equals(entry.name()))
                        .toList(),
                Optional.empty());
    }

    SourceOutline after(SourceListings.Reply reply) {
        return new SourceOutline(
                name,
                kind,
                location,
                include,
                exclude,
                isWritable,
                isProfiled,
                reply.problem() == null ? reply.tables() : tables,
                Optional.ofNullable(reply.problem()));
    }

    private static Optional<String> kind(SourceEntry entry, Sources sources) {
        try {
            return Optional.of(sources.kind(entry));
        } catch (WeftException toldWhenItIsAsked) {
            return Optional.empty();
        }
    }
}
