package dev.weft.mediator.workspace;

import com.google.common.hash.Hashing;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.io.IOException;
import java.nio.file.Files;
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
import java.util.stream.Stream;

/** Turns the entries of {@code weft.yaml} into live sources, and keeps each open until its entry changes. */
public final class Sources implements AutoCloseable {

    private final Workspace workspace;
    private final Locations locations;
    private final Map<String, Open> open = new HashMap<>();

    private record Open(SourceEntry entry, Location location, Source source) {}

    /**
     * A source that answered.
     *
     * @param location with the password that was typed, if one was
     * @param isKnown whether only the password is new
     */
    public record Tested(SourceEntry entry, Location location, boolean isKnown, int tables, List<String> notes) {
        /** The same source, to be saved as one that a write-back may change. */
        public Tested writable() {
            if (isKnown && !entry.writable()) {
                throw new WeftException(
                        ErrorCode.ALREADY_EXISTS,
                        "There is a source " + entry.name() + " already. Put `writable: true` under it in weft.yaml.");
            }
            return new Tested(entry.madeWritable(), location, isKnown, tables, notes);
        }
    }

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

    /**
     * Connects to a source that is to be added, and writes nothing. A known source may be given again with a password.
     *
     * @param typed a URL, perhaps with a password, or a path from the current folder
     * @param driver the jars of a JDBC driver, or none
     * @param confinement what it must keep to. With one, a path starts from the workspace.
     */
    public Tested test(
            String name,
            String typed,
            List<String> include,
            List<String> exclude,
            List<Path> driver,
            Optional<Confinement> confinement) {
        if (!Config.SOURCE_NAME.matcher(name).matches() || name.equalsIgnoreCase("information_schema")) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A source cannot be called " + Location.hidePassword(name) + ". " + Config.SOURCE_NAME_RULE);
        }
        if (typed.indexOf(0) >= 0) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "A location cannot hold a NUL character.");
        }
        if (typed.isBlank()
                || include.stream().anyMatch(String::isBlank)
                || exclude.stream().anyMatch(String::isBlank)) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "A location or a glob cannot be empty.");
        }
        Location parsed = Location.parse(typed);
        String secret =
                parsed.password() == null || Environment.isReference(parsed.password()) ? null : parsed.password();
        String stored = locations.portable(
                secret == null ? typed : parsed.shown(), confinement.isPresent() ? workspace.root() : Path.of(""));
        List<String> jars = driver.stream()
                .map(jar -> locations.portable(jar.toString(), Path.of("")))
                .toList();
        Config config = workspace.config();
        Optional<SourceEntry> known = config.find(name)
                .filter(entry -> jars.isEmpty() || jars.equals(entry.driver()))
                .filter(entry -> secret != null && entry.location().equals(stored) && entry.password() == null)
                .filter(entry -> (include.isEmpty() && exclude.isEmpty())
                        || (include.equals(entry.include()) && exclude.equals(entry.exclude())));
        if (known.isEmpty()) {
            config.checkFree(name);
        }
        SourceEntry plain = new SourceEntry(name, stored, include, exclude);
        SourceEntry entry = known.orElse(jars.isEmpty() ? plain : plain.withDriver(jars));
        confinement.ifPresent(allowed -> checkAsWritten(entry, allowed));
        Location resolved = locations.resolve(entry);
        List<String> notes = new ArrayList<>();
        int tables = countTables(
                entry, secret == null ? resolved : new Location(resolved.shown(), secret), confinement, notes);
        return new Tested(entry, new Location(resolved.shown(), secret), known.isPresent(), tables, List.copyOf(notes));
    }

    /** What can be told before the environment is read and any file is looked at. */
    private void checkAsWritten(SourceEntry entry, Confinement confinement) {
        if (Location.parse(entry.location()).password() != null
                || Stream.of(List.of(entry.location()), entry.include(), entry.exclude())
                        .flatMap(List::stream)
                        .anyMatch(Environment::hasReference)) {
            throw Confinement.refusal("A source that is added through the server cannot refer to the server's"
                    + " environment with ${NAME}.");
        }
        if (!Location.isUrl(entry.location())) {
            confinement.checkPath(locations.located(entry.location()));
        }
    }

    public void save(Tested source) {
        Location location = source.location();
        if (source.isKnown() && location.password() != null) {
            workspace.replacePassword(source.entry().name(), location.shown(), location.password());
        } else {
            workspace.add(source.entry(), location.shown(), location.password());
        }
    }

    /** Removes the source of exactly this name, with its password and caches. */
    public synchronized void remove(String name) {
        Open removed = open.remove(name);
        if (removed != null) {
            removed.source().close();
        }
        workspace.remove(name);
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
                entry,
                location,
                selection(entry),
                workspace.sourceCache(entry.name()).resolve(folder),
                Optional.empty());
        open.put(entry.name(), new Open(entry, location, source));
        if (known != null) {
            known.source().close();
        }
        return source;
    }

    /** The source gets a cache outside the workspace, so that a failure leaves nothing behind. */
    private int countTables(
            SourceEntry entry, Location location, Optional<Confinement> confinement, List<String> notes) {
        Path cache;
        try {
            cache = Files.createTempDirectory("weft-add");
        } catch (IOException e) {
            throw WholeFile.failure(Path.of(System.getProperty("java.io.tmpdir")), e);
        }
        Selection selection = selection(entry);
        try (Source source = create(entry, location, selection, cache, confinement)) {
            source.check();
            List<TableName> tables = source.tables(new Cancellation());
            notes.addAll(source.notes());
            notes.addAll(Excludes.check(source, tables, selection));
            return tables.size();
        } finally {
            Workspace.deleteFolder(cache);
        }
    }

    private Source create(
            SourceEntry entry, Location location, Selection selection, Path cache, Optional<Confinement> confinement) {
        String user = "The source " + entry.name();
        List<String> jars = expand(entry.driver(), user).stream()
                .map(jar -> locations.located(jar).toString())
                .toList();
        Map<String, Object> options = new HashMap<>(Environment.expandAll(entry.options(), user));
        options.replace(SourceConfig.DRIVER, jars);
        SourceConfig config =
                new SourceConfig(entry.name(), location.shown(), location.password(), selection, options, cache);
        SourceProvider provider = SourceProvider.of(location.shown());
        if (!jars.isEmpty() && !provider.takesDriver()) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    user + " needs no driver: Weft reads " + provider.kind() + " by itself. Leave the driver out.");
        }
        confinement.ifPresent(allowed -> provider.check(config, allowed));
        return provider.open(config);
    }

    private static Selection selection(SourceEntry entry) {
        String user = "The source " + entry.name();
        return new Selection(expand(entry.include(), user), expand(entry.exclude(), user));
    }

    private static List<String> expand(List<String> globs, String user) {
        return globs.stream().map(glob -> Environment.expand(glob, user)).toList();
    }
}
