package dev.weft.adapters.files;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.inference.FileStamp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files below a folder, but for those that programs keep for themselves. Links are followed, each once. */
final class FolderWalk {
    private static final int MOST_ENTRIES = 1_000_000;

    /** Hidden files, the locks of Office, what an archive from a Mac brings, and the markers of Spark and Hadoop. */
    private static final Pattern NO_DATA = Pattern.compile(
            "(?s)\\..*|~\\$.*|__MACOSX|Thumbs\\.db|desktop\\.ini|_(?:SUCCESS|temporary|(?:common_|spark_)?metadata|(?:started|committed)_.*)");

    private static final String WORKSPACE_FOLDER = ".weft";
    private static final Set<String> WORKSPACE_FILES =
            Set.of("weft.yaml", "history.db", "history.db-wal", "history.db-shm", "history.db-journal");

    private final Path root;
    private final Path realRoot;
    private final Set<Path> linked = new HashSet<>();
    private final List<Path> files = new ArrayList<>();
    private final Map<Path, String> skipped = new TreeMap<>();
    private final Map<Path, String> stamps = new HashMap<>();
    private final Consumer<Path> linkCheck;
    private int entries;

    FolderWalk(Path root, int depth) throws IOException {
        this(root, depth, link -> {});
    }

    private FolderWalk(Path root, int depth, Consumer<Path> linkCheck) throws IOException {
        this.linkCheck = linkCheck;
        this.root = root;
        this.realRoot = root.toRealPath();
        if (Files.isDirectory(root)) {
            walk(root, depth);
        }
    }

    /** Shows a check each link that a walk would follow, before it does. */
    static void checkLinks(FileLocation location, Consumer<Path> check) throws IOException {
        new FolderWalk(location.root(), location.depth(), check);
    }

    /** The files, by their paths from the root, in the order of their names. */
    List<Path> files() {
        return files;
    }

    /** The folders and links that were passed over, by their paths from the root, each with the reason. */
    Map<Path, String> skipped() {
        return skipped;
    }

    /** Whether no file has come or gone in a folder, or if {@code deep} in those below it. */
    boolean isCurrent(Path folder, boolean deep) {
        return (deep ? stamps.keySet().stream().filter(each -> each.startsWith(folder)) : Stream.of(folder))
                .allMatch(this::isUnchanged);
    }

    private boolean isUnchanged(Path folder) {
        try {
            return FileStamp.of(folder).equals(stamps.get(folder));
        } catch (IOException gone) {
            return false;
        }
    }

    private void walk(Path folder, int depth) throws IOException {
        stamps.put(folder, FileStamp.of(folder));
        if (Files.isDirectory(folder.resolve("_delta_log"))) {
            skipped.put(root.relativize(folder), "a Delta table, whose files hold deleted rows too");
            return;
        }
        List<Path> found;
        try (Stream<Path> listed = Files.list(folder)) {
            found = listed.limit(MOST_ENTRIES + 1L).sorted().toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        entries += found.size();
        if (entries > MOST_ENTRIES) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    root + " holds more than a million files, which is Weft's limit. Add a folder inside it.");
        }
        for (Path entry : found) {
            String name = entry.getFileName().toString();
            try {
                if (!NO_DATA.matcher(name).matches() && !WORKSPACE_FILES.contains(name)) {
                    visit(entry, depth);
                }
            } catch (IOException e) {
                skipped.put(root.relativize(entry), TableFile.reason(e).replaceFirst("\\.$", ""));
            }
        }
    }

    private void visit(Path entry, int depth) throws IOException {
        if (Files.isSymbolicLink(entry)) {
            linkCheck.accept(entry);
        }
        boolean isFolder = Files.isDirectory(entry);
        if (Files.isSymbolicLink(entry) && Files.exists(entry)) {
            Path target = entry.toRealPath();
            if (Iterables.contains(target, Path.of(WORKSPACE_FOLDER))
                    || WORKSPACE_FILES.contains(String.valueOf(target.getFileName()))) {
                skipped.put(root.relativize(entry), "a link into a workspace's own files");
                return;
            }
            if (isFolder
                    && isMetOtherwise(target, requireNonNull(entry.getParent()).toRealPath())) {
                skipped.put(root.relativize(entry), "a link that leads back to a folder that is read already");
                return;
            }
        }
        if (isFolder) {
            if (depth > 1) {
                walk(entry, depth - 1);
            }
        } else if (Files.isRegularFile(entry) || !Files.exists(entry)) {
            files.add(root.relativize(entry));
        } else {
            skipped.put(root.relativize(entry), "not a plain file");
        }
    }

    private boolean isMetOtherwise(Path target, Path from) {
        return target.startsWith(realRoot)
                || realRoot.startsWith(target)
                || from.startsWith(target)
                || !linked.add(target);
    }
}
