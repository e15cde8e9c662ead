package dev.weft.mediator.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.google.common.hash.Hashing;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.TableName;
import dev.weft.index.IndexSnapshot;
import dev.weft.index.IndexUpdate;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Opens a workspace's index, so that it shows only the sources and selections that {@code weft.yaml} has now. */
public final class Indexes {
    private Indexes() {}

    /** A table's links, in and out. Those that a quick profile left out are found now. */
    public static List<Link> links(Workspace workspace, Supplier<Scope> scope, TableName table) {
        try (IndexSnapshot index = read(workspace)) {
            return new LinksOnDemand(index, scope, note -> {})
                    .around(List.of(table), 0)
                    .links(table);
        }
    }

    /** Takes what was removed from {@code weft.yaml} off the disk. It waits for a profile run that is under way. */
    public static void dropRemovedSources(Workspace workspace) {
        if (Files.isDirectory(workspace.index().path())) {
            try (IndexUpdate update = IndexUpdate.amend(workspace.index().path(), () -> origins(workspace))) {
                update.commit(List.of(), update.linksBefore(), update.before().unfinished());
            }
            workspace.index().close();
        }
    }

    /** The index as the last profile run left it, which the caller closes. */
    public static IndexSnapshot read(Workspace workspace) {
        return workspace.index().read(origins(workspace));
    }

    public static IndexUpdate update(Workspace workspace, Progress progress, Cancellation cancellation) {
        workspace.prepare();
        return IndexUpdate.begin(
                workspace.index().path(),
                () -> origins(workspace),
                cancellation,
                () -> progress.update("Waiting for another profile run", 0, 1));
    }

    /** An update that waits for nobody: there is none while a profile run is under way, or was stopped midway. */
    public static Optional<IndexUpdate> updateIfIdle(Workspace workspace) {
        return IndexUpdate.beginIfIdle(workspace.index().path(), () -> origins(workspace));
    }

    private static Map<String, String> origins(Workspace workspace) {
        return workspace.config().sources().stream().collect(toMap(SourceEntry::name, Indexes::origin));
    }

    /** A digest of all that decides what a source shows. */
    private static String origin(SourceEntry entry) {
        List<Object> settings =
                List.of(entry.location(), entry.include(), entry.exclude(), new TreeMap<>(entry.options()));
        return Hashing.sha256().hashString(settings.toString(), UTF_8).toString();
    }

    /** A table's profile as the last profile run left it. */
    public static Optional<StoredProfile> profile(Workspace workspace, TableName table) {
        try (IndexSnapshot index = read(workspace)) {
            return index.profile(table);
        }
    }
}
