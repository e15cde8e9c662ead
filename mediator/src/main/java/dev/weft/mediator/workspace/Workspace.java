package dev.weft.mediator.workspace;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static dev.weft.mediator.workspace.Folders.real;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Leftovers;
import dev.weft.index.IndexFolder;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files of one workspace. Several threads and processes may use it at once. Opening it writes nothing. */
public final class Workspace implements AutoCloseable {

    private record Parsed(String text, Config config) {}

    private final Path root;
    private final IndexFolder index;
    private volatile @Nullable Parsed parsed;

    public Workspace(Path root) {
        this.root = root.toAbsolutePath().normalize();
        this.index = new IndexFolder(hidden().resolve("index"));
    }

    /** The nearest folder that has a {@code weft.yaml}, from this one upward. */
    public static Optional<Path> find(Path start) {
        for (Path folder = start.toAbsolutePath().normalize(); folder != null; folder = folder.getParent()) {
            if (new Workspace(folder).exists()) {
                return Optional.of(folder);
            }
        }
        return Optional.empty();
    }

    public boolean exists() {
        return Files.exists(configFile());
    }

    public Path root() {
        return root;
    }

    public Path configFile() {
        return root.resolve("weft.yaml");
    }

    public Path historyFile() {
        return root.resolve("history.db");
    }

    /** What SQLite keeps beside the history while it writes, and after a crash. */
    public Path historyJournal() {
        return root.resolve("history.db-journal");
    }

    public Path activityFile() {
        return hidden().resolve("activity.jsonl");
    }

    /** The folder in which each run of a script keeps its place. It may not exist yet. */
    public Path runs() {
        return hidden().resolve("runs");
    }

    /** The folder of the discovery index. It may not exist yet. */
    public IndexFolder index() {
        return index;
    }

    /** The folder for all that can be worked out again. It may not exist yet. */
    public Path cache() {
        return hidden().resolve("cache");
    }

    /** The part of the {@link #cache} that has a folder of stages for each learned match. */
    public Path matchCache() {
        return cache().resolve("matches");
    }

    /** The part of the {@link #cache} that has the rows of materialized views. */
    public Path viewCache() {
        return cache().resolve("views");
    }

    /** The part of the {@link #cache} that is deleted with its source. Each user keeps a folder of its own in it. */
    public Path sourceCache(String source) {
        return cache().resolve("sources").resolve(source);
    }

    /** Fails for a path that leads to the history or into {@code .weft}, which hold passwords and what others hide. */
    void refuseOwn(Path path, String user) {
        if (real(path).startsWith(real(hidden())) || real(path).equals(real(historyFile()))) {
            throw invalidArgument(
                    user + " cannot be " + path + ", which is the workspace's own. Name a place that holds data.");
        }
    }

    /** Whether a path leads to one of the workspace's own files, or to where one will be. */
    private boolean owns(Path path) {
        Path real = real(path);
        return real.startsWith(real(hidden()))
                || real.equals(real(configFile()))
                || real.equals(real(historyFile()))
                || real.equals(real(historyJournal()));
    }

    /** Fails for a file that a user wants written, if this workspace or the one beside it {@link #owns} it. */
    public void checkWritable(Path file, String what) {
        Path absolute = file.toAbsolutePath();
        Workspace beside = new Workspace(absolute.resolveSibling(""));
        if (owns(absolute) || (beside.exists() && beside.owns(absolute))) {
            throw invalidArgument(file + " is a live workspace's own. Name another place for the " + what + ".");
        }
    }

    /** Deletes the index and the caches, which know the states of a history by their step numbers. */
    public void forgetDerived() {
        index.close();
        Folders.delete(index.path());
        Folders.delete(cache());
    }

    /** What {@code weft.yaml} says now. */
    public Config config() {
        String text = configText();
        Parsed last = parsed;
        if (last == null || !last.text().equals(text)) {
            last = new Parsed(text, ConfigReader.read(text, configFile()));
            parsed = last;
        }
        return last.config();
    }

    /** Makes {@code .weft/}, which ignores itself in git. Call it before anything is written there. */
    public void prepare() {
        Path ignore = hidden().resolve(".gitignore");
        if (!Files.exists(ignore)) {
            Folders.make(hidden());
            WholeFile.write(ignore, part -> Files.writeString(part, "*\n"));
        }
    }

    /** Deletes the temporary files of processes that were killed. */
    public void sweep() {
        Leftovers.sweep(root);
        Leftovers.sweepTree(hidden());
    }

    /** Held while the sources are changed. */
    Path lockFile() {
        return hidden().resolve("lock");
    }

    Secrets secrets() {
        return new Secrets(hidden().resolve("secrets"));
    }

    /** Lets go of the index files that were kept open. */
    @Override
    public void close() {
        index.close();
    }

    String configText() {
        try {
            return exists() ? Files.readString(configFile()) : ConfigEditor.EMPTY;
        } catch (CharacterCodingException e) {
            throw new WeftException(ErrorCode.BAD_WORKSPACE, configFile() + " is not UTF-8. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw FileFailure.reading(configFile(), e);
        }
    }

    private Path hidden() {
        return root.resolve(".weft");
    }
}
