package dev.weft.mediator.workspace;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.google.common.hash.Hashing;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Turns the entries of {@code weft.yaml} into live sources, and keeps each open until its entry changes. */
public final class Sources implements AutoCloseable {

    private final Workspace workspace;
    private final Locations locations;
    private final Map<String, Open> open = new HashMap<>();

    private record Open(SourceEntry entry, Location location, Source source) {}

    public Sources(Workspace workspace) {
        this.workspace = workspace;
        this.locations = new Locations(workspace);
    }

    /** Each source by name. It opens when asked for, so that one that is broken does not stop the others. */
    public Map<String, Supplier<Source>> of(Config config) {
        Map<String, Supplier<Source>> sources = new LinkedHashMap<>();
        config.sources().forEach(entry -> sources.put(entry.name(), () -> open(entry)));
        return sources;
    }

    /** The files and folders that the engine may have to read by itself. */
    public Set<Path> scannedPaths(Config config) {
        Set<Path> paths = new HashSet<>();
        for (SourceEntry entry : config.sources()) {
            try {
                String location = locations.resolve(entry).shown();
                if (!Location.isUrl(location)) {
                    SourceProvider.of(location).scannedPath(location).ifPresent(paths::add);
                }
            } catch (WeftException broken) {
                // Only a query that uses this source should hear of it.
            }
        }
        return paths;
    }

    /** The kind of store. */
    public String kind(SourceEntry entry) {
        return SourceProvider.of(locations.resolve(entry).shown()).kind();
    }

    /** Confines to some folders and those of the settings, or to the workspace if there are none. */
    public Confinement confinement(List<Path> folders) {
        List<Path> roots = new ArrayList<>(folders);
        for (String root : workspace.config().roots()) {
            roots.add(locations.located(Environment.expand(root, "The setting roots")));
        }
        return new Confinement(roots.isEmpty() ? List.of(workspace.root()) : List.copyOf(roots));
    }

    /** Removes the source of exactly this name, with its password and caches. */
    public synchronized void remove(String name) {
        Open removed = open.remove(name);
        if (removed != null) {
            removed.source().close();
        }
        new SavedSources(workspace).remove(name);
    }

    @Override
    public synchronized void close() {
        open.values().forEach(each -> each.source().close());
        open.clear();
    }

    public synchronized Source open(SourceEntry entry) {
        Location location = locations.resolve(entry);
        if (location.password() == null && Location.isUrl(location.shown())) {
            location = new Location(
                    location.shown(),
                    workspace.secrets().get(entry.name(), location.shown()).orElse(null));
        }
        Open known = open.get(entry.name());
        if (known != null && known.entry().equals(entry) && known.location().equals(location)) {
            return known.source();
        }
        // What was worked out about one location must not be taken for true of another that is put in its place.
        String folder = "store-" + Hashing.farmHashFingerprint64().hashUnencodedChars(location.shown());
        Source source = create(
                locations,
                entry,
                location,
                entry.selection(),
                workspace.sourceCache(entry.name()).resolve(folder),
                Optional.empty());
        open.put(entry.name(), new Open(entry, location, source));
        if (known != null) {
            known.source().close();
        }
        return source;
    }

    /** A source that nobody else has, and that its caller closes. */
    static Source create(
            Locations locations,
            SourceEntry entry,
            Location location,
            Selection selection,
            Path cache,
            Optional<Confinement> confinement) {
        String user = entry.title();
        List<String> jars = Environment.expand(entry.driver(), user).stream()
                .map(jar -> locations.located(jar).toString())
                .toList();
        Map<String, Object> options = new HashMap<>(Environment.expandAll(entry.options(), user));
        options.replace(SourceConfig.DRIVER, jars);
        SourceConfig config =
                new SourceConfig(entry.name(), location.shown(), location.password(), selection, options, cache);
        SourceProvider provider = SourceProvider.of(location.shown());
        if (!jars.isEmpty() && !provider.takesDriver()) {
            throw invalidArgument(
                    user + " needs no driver: Weft reads " + provider.kind() + " by itself. Leave the driver out.");
        }
        confinement.ifPresent(allowed -> provider.check(config, allowed));
        return provider.open(config);
    }
}
