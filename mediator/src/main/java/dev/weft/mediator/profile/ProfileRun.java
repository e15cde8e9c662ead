package dev.weft.mediator.profile;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Detached;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.Respelling;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.cleaning.answer.Answers;
import dev.weft.index.Checkpoints;
import dev.weft.index.IndexSnapshot;
import dev.weft.index.IndexUpdate;
import dev.weft.linkage.link.FoundLinks;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.Profiler;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.discovery.HeavyLinks;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.discovery.Scope;
import dev.weft.mediator.quality.Pins;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Workspace;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.function.Supplier;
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
    private final Map<TableName, TableProfile> profiled = new ConcurrentHashMap<>();
    private final Map<TableName, WeftException> unreadable = new TreeMap<>();
    private final Set<TableName> changed = new HashSet<>();
    private final ProfileReport report = new ProfileReport();

    /**
     * What a run found changed.
     *
     * @param changed the tables that were profiled anew, or taken out of the index
     * @param listed all tables of the sources that answered
     */
    public record Changes(Set<TableName> changed, Set<TableName> listed) {
        /** The changed tables, each under one spelling. */
        public List<TableName> tables() {
            return changed.stream()
                    .map(table -> Respelling.table(table, listed))
                    .toList();
        }

        /** Whether a source that changed lacks this table. The index forgets a source that is removed. */
        public boolean hasLost(TableName saved) {
            return changed.stream().anyMatch(table -> table.source().equalsIgnoreCase(saved.source()))
                    && !listed.contains(Respelling.table(saved, listed));
        }
    }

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
     * @param quick whether to leave the heavy links, and the scores that rest on them, for later
     * @param onChanges says more about the tables that changed, if any did
     * @throws WeftException if something could not be read, once all else is saved
     */
    public List<String> run(
            List<String> sourceNames, boolean full, boolean quick, Function<Changes, List<String>> onChanges) {
        List<String> sources = resolve(sourceNames);
        workspace.sweep();
        Set<TableName> toScore;
        try (IndexUpdate update = Indexes.update(workspace, progress, cancellation)) {
            List<String> reached = list(sources, update);
            profile(update, reached, full);
            changed.addAll(update.changed());
            toScore = linkAndCommit(update, reached, quick);
        }
        if (!quick) {
            toScore.addAll(listed);
            score(toScore);
        }
        return report.sentences(changed.isEmpty() ? List.of() : onChanges.apply(new Changes(changed, listed)));
    }

    /**
     * Does what quick runs left for later, and says so. It does nothing if they left nothing, or while another run is
     * under way or waits to be resumed.
     */
    public List<String> finish() {
        try (IndexSnapshot index = Indexes.read(workspace)) {
            if (index.deferred().isEmpty()) {
                return List.of();
            }
        }
        Optional<IndexUpdate> idle = Indexes.updateIfIdle(workspace);
        if (idle.isEmpty()) {
            return List.of();
        }
        Set<TableName> toScore;
        try (IndexUpdate update = idle.get()) {
            toScore = linkAndCommit(update, List.of(), false);
        }
        score(toScore);
        return report.sentencesOnLinks();
    }

    /**
     * After an undo or a switch, profiles again the tables whose profiles would show the corrections of the state that
     * was left. It says so, or why it could not: the move has been made, so nothing here fails.
     */
    public List<String> follow(Answers before, Answers after) {
        try {
            try (IndexSnapshot index = Indexes.read(workspace)) {
                Stream.concat(before.byTable().keySet().stream(), after.byTable().keySet().stream())
                        .filter(table -> index.profile(table)
                                .filter(stored -> SeenCorrections.outdates(stored, table, before, after))
                                .isPresent())
                        .forEach(listed::add);
            }
            if (listed.isEmpty()) {
                return List.of();
            }
            try (IndexUpdate update = Indexes.update(workspace, progress, cancellation)) {
                profile(update, List.of(), false);
                linkAndCommit(update, List.of(), !update.before().deferred().isEmpty());
            }
            return report.sentencesOnCorrections();
        } catch (WeftException e) {
            return List.of("Search and links may show other corrections than those in force, until `weft profile` has"
                    + " run. " + e.getMessage());
        }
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
        Map<String, WeftException> deadSources = new Stage("", Progress.NONE, cancellation).forEach(sources, name -> {
            Source source = scopes.get().catalog().source(name);
            Detached<List<TableName>> tables = new Detached<>(() -> {
                source.check();
                return source.tables(cancellation);
            });
            listed.addAll(tables.await(cancellation));
        });
        deadSources.forEach((source, why) -> report.problem("The source " + source + " was not profiled.", why));
        List<String> reached =
                sources.stream().filter(name -> !deadSources.containsKey(name)).toList();
        for (TableName table : update.tables()) {
            WeftException dead = deadSources.get(table.source());
            if (dead != null) {
                unreadable.put(table, dead);
            } else if (reached.contains(table.source()) && !listed.contains(table)) {
                update.remove(table);
            }
        }
        return reached;
    }

    private void profile(IndexUpdate update, List<String> sources, boolean full) {
        Scope scope = scopes.get();
        report.resumes(update.changed());
        try (Checkpoints ignored = new Checkpoints(update, sources)) {
            stage("Profiling tables")
                    .forEach(listed, table -> profile(scope, table, full, update))
                    .forEach((table, why) -> {
                        report.problem(table + " was not profiled.", why);
                        unreadable.put(table, why);
                    });
        }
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
        TableSchema schema = scope.readings().schema(table, scope.runners());
        String corrections = SeenCorrections.digest(scope.inForce().answers(), table);
        Freshness freshness = update.before()
                .profile(table)
                .filter(stored -> !full && Objects.equals(stored.corrections(), corrections))
                .map(stored -> Freshness.of(stored, version, schema, workspace.config()))
                .orElse(Freshness.STALE);
        if (freshness == Freshness.STALE) {
            StoredProfile stored = update.put(table, values -> {
                try (PlanRunner runner = scope.runner()) {
                    if (runner.isRemote() && !runner.isRemote(runner.scan(table))) {
                        report.readLocally(table);
                    }
                    return new StoredProfile(
                            new Profiler(runner, scope.types()).profile(table, values), version, corrections);
                }
            });
            profiled.put(table, stored.profile());
        }
        report.table(table, freshness);
    }

    /** Returns the tables whose scores the changes put out of date. */
    private Set<TableName> linkAndCommit(IndexUpdate update, List<String> reached, boolean quick) {
        Linking linking = new Linking(update, profiled, scopes.get(), stage("Finding links"));
        FoundLinks found = quick ? linking.quick() : linking.all(unreadable);
        found.unreadable().forEach((table, why) -> {
            if (unreadable.putIfAbsent(table, why) == null) {
                report.problem("The links of " + table + " were not checked.", why);
            }
        });
        List<Link> joins =
                found.links().stream().filter(link -> link.kind().joins()).toList();
        Set<TableName> outdated =
                new HashSet<>(HeavyLinks.referringOtherwise(update.before().joins(), joins, update.changed()));
        outdated.addAll(update.changed());
        outdated.addAll(update.before().deferred().tables());
        outdated.retainAll(Set.copyOf(update.tables()));
        cancellation.check();
        if (quick) {
            outdated.forEach(table -> Quality.forgetScores(workspace, table));
        }
        update.commit(reached, found.links(), found.unfinished());
        report.links(joins, !update.deferred().isEmpty());
        profiled.clear();
        return new TreeSet<>(outdated);
    }

    /** Asking for the scores of a table costs little where they are up to date. */
    private void score(Set<TableName> tables) {
        tables.removeAll(unreadable.keySet());
        Scope scope = scopes.get();
        try (IndexSnapshot index = Indexes.read(workspace);
                Pins pins = Pins.inBatches(workspace, scope.inForce())) {
            stage("Scoring cells")
                    .forEach(tables, table -> scope.quality(index, pins).scores(table))
                    .forEach((table, why) -> report.problem("The cells of " + table + " were not scored.", why));
        }
    }

    private Stage stage(String name) {
        return new Stage(name, progress, cancellation);
    }
}
