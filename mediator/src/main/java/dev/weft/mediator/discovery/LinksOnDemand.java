package dev.weft.mediator.discovery;

import com.google.common.collect.Sets;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.index.Deferred;
import dev.weft.index.IndexSnapshot;
import dev.weft.index.IndexUpdate;
import dev.weft.linkage.link.FoundLinks;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.store.GraphStore;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.quality.Quality;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the heavy links that a quick profile left out, for the tables that a user asks about. They are saved for the
 * next question if nobody else is writing the index; it never waits for that.
 */
final class LinksOnDemand {
    private final IndexSnapshot index;
    private final Supplier<Scope> scope;
    private final Consumer<String> notes;
    private final Deferred deferred;
    private final Set<TableName> searched = new HashSet<>();
    private final Set<TableName> unfinished = new HashSet<>();
    private GraphStore graph;

    LinksOnDemand(IndexSnapshot index, Supplier<Scope> scope, Consumer<String> notes) {
        this.index = index;
        this.scope = scope;
        this.notes = notes;
        this.deferred = index.deferred();
        this.graph = index;
    }

    /** The graph with all links of these tables, and of those that are up to so many foreign keys away. */
    GraphStore around(Collection<TableName> tables, int joinsAway) {
        if (deferred.isEmpty()) {
            return index;
        }
        Set<TableName> reached = new HashSet<>(tables);
        search(reached);
        for (int step = 0; step < joinsAway && reached.addAll(neighbours(reached)); step++) {
            search(reached);
        }
        if (!searched.isEmpty()) {
            // Their scores were worked out without these keys.
            HeavyLinks.referringOtherwise(index.joins(), graph.joins(), Set.of())
                    .forEach(table -> Quality.forgetScores(scope.get().workspace(), table));
            save();
        }
        return graph;
    }

    private List<TableName> neighbours(Set<TableName> tables) {
        return graph.joins().stream()
                .filter(link -> link.kind() != LinkKind.INCLUSION)
                .filter(link -> tables.contains(link.fromTable()) || tables.contains(link.toTable()))
                .flatMap(link -> Stream.of(link.fromTable(), link.toTable()))
                .toList();
    }

    private void search(Set<TableName> tables) {
        Set<TableName> open = tables.stream()
                .filter(table -> deferred.concerns(table)
                        && !searched.contains(table)
                        && index.profile(table).isPresent())
                .collect(Collectors.toSet());
        if (open.isEmpty()) {
            return;
        }
        List<TableProfile> profiles =
                index.tables().stream().map(index::profiled).toList();
        List<Link> earlier = graph.links();
        FoundLinks found = new HeavyLinks(
                        scope.get(),
                        profiles,
                        HeavyLinks.lightAmong(earlier),
                        table -> deferred.concerns(table) && !searched.contains(table))
                .find(earlier, open, Map.of(), table -> {});
        found.unreadable()
                .forEach((table, why) ->
                        notes.accept("The links of " + table + " were not checked. " + why.getMessage()));
        searched.addAll(open);
        unfinished.addAll(found.unfinished());
        graph = new WithLinks(
                index,
                found.links(),
                found.links().stream().filter(link -> link.kind().joins()).toList());
    }

    private void save() {
        Set<TableName> answered = Sets.union(deferred.answered(), Sets.difference(searched, unfinished));
        try {
            Optional<IndexUpdate> idle = Indexes.updateIfIdle(scope.get().workspace());
            if (idle.isPresent()) {
                try (IndexUpdate update = idle.get()) {
                    if (update.before().isSameAs(index)) {
                        update.defer(new Deferred(deferred.tables(), Set.copyOf(answered)));
                        update.commit(List.of(), graph.links(), index.unfinished());
                    }
                }
            }
        } catch (WeftException e) {
            if (e.code() != ErrorCode.WRITE_FAILED) {
                throw e;
            }
            notes.accept("The links that were found for this answer are not saved. " + e.getMessage());
        }
    }

    private record WithLinks(GraphStore stored, List<Link> links, List<Link> joins) implements GraphStore {
        @Override
        public List<TableName> tables() {
            return stored.tables();
        }

        @Override
        public Optional<StoredProfile> profile(TableName table) {
            return stored.profile(table);
        }

        @Override
        public List<Link> joins(TableName table) {
            return joins.stream().filter(link -> link.touches(table)).toList();
        }

        @Override
        public List<Link> links(TableName table) {
            // The heavy links come first, and the light ones are as they are stored.
            Stream<Link> heavy =
                    links.stream().takeWhile(link -> !link.kind().isLight()).filter(link -> link.touches(table));
            return Stream.concat(heavy, HeavyLinks.lightAmong(stored.links(table)).stream())
                    .toList();
        }
    }
}
