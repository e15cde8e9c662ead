package dev.weft.index;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The folder of an index, which keeps its last snapshot open for as long as nothing changes. Safe for many threads. */
public final class IndexFolder implements AutoCloseable {
    private record Kept(IndexSnapshot snapshot, Set<String> stamp, Map<String, String> origins) {}

    private final Path path;
    private @Nullable Kept kept;

    /** Touches nothing; the folder need not exist. */
    public IndexFolder(Path path) {
        this.path = path;
    }

    public Path path() {
        return path;
    }

    /** As {@link IndexSnapshot#open}. The caller closes it. */
    public synchronized IndexSnapshot read(Map<String, String> origins) {
        Set<String> stamp;
        try {
            stamp = Commits.stamp(path);
        } catch (IOException e) {
            throw IndexSnapshot.damaged(path, e);
        }
        Kept last = kept;
        if (last == null
                || !last.stamp().equals(stamp)
                || !last.origins().equals(origins)
                || last.snapshot().hasFailed()) {
            close();
            last = new Kept(IndexSnapshot.open(path, origins), stamp, origins);
            kept = last;
        }
        return last.snapshot().share();
    }

    /** Snapshots that were handed out stay readable until they are closed. */
    @Override
    public synchronized void close() {
        if (kept != null) {
            kept.snapshot().close();
            kept = null;
        }
    }
}
