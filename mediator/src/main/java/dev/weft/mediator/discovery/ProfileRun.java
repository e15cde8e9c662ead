package dev.weft.mediator.discovery;

import com.google.common.collect.Sets;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.index.IndexSnapshot;
import dev.weft.index.IndexUpdate;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkFinder;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.Profiler;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.similar.Likeness;
import dev.weft.linkage.similar.TableLinks;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One run of {@code weft profile}: lists the tables, profiles those that changed, finds links, commits all that to the
 * index at once, and then has cells scored. What cannot be read keeps what was known of it.
 */
public final class ProfileRun {
    private final Workspace workspace;
    private final Supplier<Scope> scopes;
    private final Progress progress;
    private final Cancellation cancellation;

    private final Set<TableName> listed = new ConcurrentSkipListSet<>();
    private final Set<TableName> removed = new HashSet<>();
    private final Map<TableName, TableProfile> profiled = new ConcurrentHashMap<>();
    private final Map<String, WeftException> deadSources = new TreeMap<>();
    private final Map<TableName, WeftException> unreadable = new TreeMap<>();
    private final List<String> problems = new ArrayList<>();
    private ErrorCode firstProblem = ErrorCode.SOURCE_FAILED;

    /** Takes a maker of scopes, since a table whose columns change midway must be looked at afresh. */
    public ProfileRun(Workspace workspace, Supplier<Scope> scopes, Progress progress, Cancellation cancellation) {
        this.workspace = workspace;
        this.scopes = scopes;
        this.progress = progress;
        this.cancellation = cancellation;
    }

    /**
     * Profiles the named sources, or all if none is named, and says what was done.
     *
     * @param full whether to profile unchanged tables too
     * @throws WeftException if something could not be read, once all else is saved
     */
    public String run(List<String> sourceNames, boolean full) {
        List<String> sources = resolve(sourceNames);
        List<Link> before;
        List<Link> links;
        try (IndexUpdate update = Indexes.update(workspace, progress, cancellation)) {
            before = update.before().joins();
            List<String> reached = list(sources, update);
            Scope scope = scopes.get();
            Map<TableName, WeftException> failed =
                    stage("Profiling tables").forEach(listed, table -> profile(scope, table, full, update));
            failed.forEach((table, why) -> report(table + " was not profiled.", why));
            unreadable.putAll(failed);
            LinkFinder.Found found = link(update);
            cancellation.check();
            update.commit(reached, found.links(), found.unfinished());
            links = found.links();
        }
        Scope scoring = scopes.get();
        try (IndexSnapshot index = Indexes.read(workspace)) {
            stage("Scoring cells")
                    .forEach(
                            toScore(
                                    before,
                                    links.stream()
                                            .filter(link -> link.kind().joins())
                                            .toList()),
                            table -> scoring.quality(index).scores(table))
                    .forEach((table, why) -> report("The cells of " + table + " were not scored.", why));
        }

        String summary = summary(links);
        if (!problems.isEmpty()) {
            throw new WeftException(firstProblem, String.join("\n", problems) + "\n" + summary);
        }
        return summary;
    }

    private List<String> resolve(List<String> typed) {
        Config config = workspace.config();
        if (config.sources().isEmpty()) {
            throw new WeftException(
                    ErrorCode.UNKNOWN_SOURCE, "There is no source to profile. Add one with `weft add NAME LOCATION`.");
        }
        Stream<SourceEntry> entries =
                typed.isEmpty() ? config.sources().stream() : typed.stream().map(config::source);
        return entries.map(SourceEntry::name).distinct().toList();
    }

    /** Lists the tables, takes those that are gone out of the index, and returns the sources that answered. */
    private List<String> list(List<String> sources, IndexUpdate update) {
        deadSources.putAll(new Stage("", Progress.NONE, cancellation).forEach(sources, name -> {
            Source source = scopes.get().catalog().source(name);
            source.check();
            listed.addAll(source.tables(cancellation));
        }));
        deadSources.forEach((source, why) -> report("The source " + source + " was not profiled.", why));
        List<String> reached =
                sources.stream().filter(name -> !deadSources.containsKey(name)).toList();
        for (TableName table : update.tables()) {
            WeftException dead = deadSources.get(table.source());
            if (dead != null) {
                unreadable.put(table, dead);
            } else if (reached.contains(table.source()) && !listed.contains(table)) {
                update.remove(table);
                removed.add(table);
            }
        }
        return reached;
    }

    private void profile(Scope scope, TableName table, boolean full, IndexUpdate update) {
        try {
            profileOnce(scope, table, full, update);
        } catch (WeftException e) {
            if (e.code() != ErrorCode.SCHEMA_CHANGED) {
                throw e;
            }
            profileOnce(scopes.get(), table, true, update);
        }
    }

    private void profileOnce(Scope scope, TableName table, boolean full, IndexUpdate update) {
        // The version is taken first, so that a change during the reading shows next time.
        TableVersion version = scope.catalog().version(table);
        TableSchema schema = scope.catalog().schema(table);
        boolean fresh = update.before()
                .profile(table)
                .filter(stored -> version.isUnchangedSince(stored.version()) && describes(stored.profile(), schema))
                .filter(stored ->
                        stored.profile().typeLibrary().equals(scope.types().digest()))
                .isPresent();
        if (full || !fresh) {
            StoredProfile stored = update.put(table, values -> {
                try (PlanRunner runner = scope.runner()) {
                    return new StoredProfile(new Profiler(runner, scope.types()).profile(table, values), version);
                }
            });
            profiled.put(table, stored.profile());
        }
    }

    /** A table's version follows its rows; its comments, keys and visible columns can change without it. */
    private static boolean describes(TableProfile profile, TableSchema schema) {
        return profile.comment().equals(schema.comment())
                && profile.primaryKey().equals(schema.primaryKey())
                && profile.foreignKeys().equals(schema.foreignKeys())
                && profile.columns().stream()
                        .map(column -> new Column(column.name(), column.type(), "", column.mostly(), column.comment()))
                        .toList()
                        .equals(schema.columns().stream()
                                .map(column ->
                                        new Column(column.name(), column.type(), "", column.mostly(), column.comment()))
                                .toList());
    }

    private LinkFinder.Found link(IndexUpdate update) {
        List<TableName> tables = update.tables();
        Set<TableName> changed = new HashSet<>(profiled.keySet());
        changed.addAll(update.before().unfinished());
        Likeness likeness = workspace.config().likeness();
        if (changed.isEmpty() && removed.isEmpty() && update.isLinkedBy(likeness)) {
            return new LinkFinder.Found(update.linksBefore(), Map.of(), Set.of());
        }
        List<TableProfile> profiles = tables.stream()
                .map(table -> profiled.containsKey(table)
                        ? profiled.get(table)
                        : update.before().profile(table).orElseThrow().profile())
                .toList();
        Stage stage = stage("Finding links");
        Scope scope = scopes.get();
        try (PlanRunner runner = scope.runner()) {
            LinkFinder.Found found = new LinkFinder(
                            runner, scope.types(), profiles, update.before().joins(), changed, unreadable)
                    .find(table -> {
                        cancellation.check();
                        stage.advance(tables.size());
                    });
            List<Link> light = update.findLightLinks(profiles, runner, likeness);
            TableLinks.Found alike = new TableLinks(profiles, light, likeness)
                    .find(runner, update.linksBefore(), changed, found.unreadable());
            alike.unreadable().forEach((table, why) -> {
                if (unreadable.putIfAbsent(table, why) == null) {
                    report("The links of " + table + " were not checked.", why);
                }
            });
            return new LinkFinder.Found(
                    Stream.of(found.links(), alike.links(), light)
                            .flatMap(List::stream)
                            .toList(),
                    alike.unreadable(),
                    Sets.union(found.unfinished(), alike.unfinished()));
        }
    }

    /**
     * The tables whose scores may be out of date: those that were asked for, which costs little where they are not, and
     * those of other sources whose foreign keys or their targets changed.
     */
    private Set<TableName> toScore(List<Link> before, List<Link> after) {
        Set<TableName> tables = new TreeSet<>(listed);
        Set<Link> kept = before.stream().filter(Set.copyOf(after)::contains).collect(Collectors.toSet());
        Stream.concat(before.stream(), after.stream())
                .filter(link -> link.kind() == LinkKind.FOREIGN_KEY)
                .filter(link -> !kept.contains(link) || profiled.containsKey(link.toTable()))
                .forEach(link -> tables.add(link.fromTable()));
        tables.removeAll(unreadable.keySet());
        tables.removeAll(removed);
        return tables;
    }

    private String summary(List<Link> links) {
        long unchanged = listed.stream()
                .filter(table -> !profiled.containsKey(table) && !unreadable.containsKey(table))
                .count();
        long foreignKeys = links.stream()
                .filter(link -> link.kind() == LinkKind.FOREIGN_KEY)
                .count();
        long typed = links.stream().filter(link -> link.kind().isTyped()).count();
        return "Profiled " + counted(profiled.size(), "table")
                + (unchanged == 0 ? "" : "; " + unchanged + (unchanged == 1 ? " was" : " were") + " unchanged")
                + ". The workspace has " + counted(foreignKeys, "foreign key")
                + (typed == 0 ? "" : " and " + counted(typed, "typed link")) + ".";
    }

    private static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private void report(String what, WeftException why) {
        if (problems.isEmpty()) {
            firstProblem = why.code();
        }
        problems.add(what + " " + why.getMessage());
    }

    private Stage stage(String name) {
        return new Stage(name, progress, cancellation);
    }
}
