package dev.weft.mediator.workspace;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tests a source that is to be added, and saves it. */
public final class Admission {
    private final Workspace workspace;
    private final Locations locations;
    private final Optional<Confinement> confinement;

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

    /** @param confinement what a source must keep to. With one, a path starts from the workspace. */
    public Admission(Workspace workspace, Optional<Confinement> confinement) {
        this.workspace = workspace;
        this.locations = new Locations(workspace);
        this.confinement = confinement;
    }

    /**
     * Connects to a source that is to be added, and writes nothing. A known source may be given again with a password.
     *
     * @param typed a URL, perhaps with a password, or a path from the current folder
     * @param driver the jars of a JDBC driver, or none
     */
    public Tested test(String name, String typed, List<String> include, List<String> exclude, List<Path> driver) {
        checkTyped(name, typed, include, exclude);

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
        return connect(entry, locations.resolve(entry), secret, known.isPresent());
    }

    private static void checkTyped(String name, String typed, List<String> include, List<String> exclude) {
        if (!Config.SOURCE_NAME.matcher(name).matches() || name.equalsIgnoreCase("information_schema")) {
            throw invalidArgument(
                    "A source cannot be called " + Location.hidePassword(name) + ". " + Config.SOURCE_NAME_RULE);
        }
        if (typed.indexOf(0) >= 0) {
            throw invalidArgument("A location cannot hold a NUL character.");
        }
        if (typed.isBlank()
                || include.stream().anyMatch(String::isBlank)
                || exclude.stream().anyMatch(String::isBlank)) {
            throw invalidArgument("A location or a glob cannot be empty.");
        }
    }

    /** What can be told before the environment is read and any file is looked at. */
    private void checkAsWritten(SourceEntry entry, Confinement allowed) {
        if (Location.parse(entry.location()).password() != null
                || Stream.of(List.of(entry.location()), entry.include(), entry.exclude())
                        .flatMap(List::stream)
                        .anyMatch(Environment::hasReference)) {
            throw Confinement.refusal("A source that is added through the server cannot refer to the server's"
                    + " environment with ${NAME}.");
        }
        if (!Location.isUrl(entry.location())) {
            allowed.checkPath(locations.located(entry.location()));
        }
    }

    public void save(Tested source) {
        Location location = source.location();
        if (source.isKnown() && location.password() != null) {
            new SavedSources(workspace).replacePassword(source.entry().name(), location.shown(), location.password());
        } else {
            new SavedSources(workspace).add(source.entry(), location.shown(), location.password());
        }
    }

    /** The source gets a cache outside the workspace, so that a failure leaves nothing behind. */
    private Tested connect(SourceEntry entry, Location resolved, @Nullable String secret, boolean isKnown) {
        Path cache;
        try {
            cache = Files.createTempDirectory("weft-add");
        } catch (IOException e) {
            throw FileFailure.writing(Path.of(System.getProperty("java.io.tmpdir")), e);
        }
        Location typed = new Location(resolved.shown(), secret);
        Selection selection = entry.selection();
        try (Source source =
                Sources.create(locations, entry, secret == null ? resolved : typed, selection, cache, confinement)) {
            source.check();
            List<TableName> tables = source.tables(new Cancellation());
            List<String> notes = new ArrayList<>(source.notes());
            notes.addAll(Excludes.check(source, tables, selection));
            return new Tested(entry, typed, isKnown, tables.size(), List.copyOf(notes));
        } finally {
            Folders.delete(cache);
        }
    }
}
