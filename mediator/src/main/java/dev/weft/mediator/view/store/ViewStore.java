package dev.weft.mediator.view.store;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.plan.PlanRunner;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One view's folder, for any number of threads and processes. One writes at a time. A reader holds a shared lock on each
 * of its files, and a file that the manifest no longer names is deleted by whoever is the last to need it.
 */
public final class ViewStore {
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final Path folder;

    /** The folder lies in the workspace's cache. Neither it nor its parent need exist. */
    public ViewStore(Path folder) {
        this.folder = folder.toAbsolutePath();
    }

    /**
     * The present state, whose files stay until the runner closes, whatever refreshes or drops come meanwhile. There is
     * none if it was never built, or a file of its rows is damaged or gone.
     */
    public Optional<Snapshot> open(PlanRunner runner) {
        Optional<Manifest> present = Manifest.read(folder);
        while (present.isPresent()) {
            Manifest manifest = present.get();
            List<Part> files = manifest.rows().files().toList();
            List<Locks.Lock> locks = files.stream()
                    .flatMap(part -> lock(part.file(), true).stream())
                    .toList();
            if (locks.size() == files.size() && files.stream().allMatch(part -> part.isIntactIn(folder))) {
                runner.whenClosed(() -> endReading(manifest, locks));
                return Optional.of(new Snapshot(folder, manifest));
            }
            endReading(manifest, locks);
            // A refresh may have replaced the files since their names were read.
            present = Manifest.read(folder).filter(later -> !later.equals(manifest));
        }
        return Optional.empty();
    }

    /** Waits for other writers. */
    public Draft edit(PlanRunner runner, Cancellation cancellation) {
        Locks.Lock lock = awaitWriting(cancellation);
        return new Draft(folder, runner, () -> sweepAndRelease(lock));
    }

    /** Deletes the view. Queries that are reading it go on to their end. */
    public void delete(Cancellation cancellation) {
        Locks.Lock lock = awaitWriting(cancellation);
        folder.resolve(Manifest.FILE).toFile().delete();
        sweepAndRelease(lock);
    }

    private void endReading(Manifest read, List<Locks.Lock> locks) {
        locks.forEach(Locks.Lock::release);
        if (!Manifest.read(folder).equals(Optional.of(read))) {
            lockForWriting().ifPresent(this::sweepAndRelease);
        }
    }

    private Locks.Lock awaitWriting(Cancellation cancellation) {
        while (true) {
            cancellation.check();
            Optional<Locks.Lock> lock = lockForWriting();
            if (lock.isPresent()) {
                return lock.get();
            }
            Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
    }

    private Optional<Locks.Lock> lockForWriting() {
        return lock(Manifest.FILE, false);
    }

    private Optional<Locks.Lock> lock(String file, boolean shared) {
        return Locks.take(Objects.requireNonNull(folder.getParent()), folder.getFileName() + "/" + file, shared);
    }

    /** Deletes what is replaced and unread, and what a writer left that failed or was killed. */
    private void sweepAndRelease(Locks.Lock writing) {
        try {
            Set<String> named = Manifest.read(folder).stream()
                    .flatMap(Manifest::files)
                    .map(Part::file)
                    .collect(Collectors.toSet());
            File[] others =
                    folder.toFile().listFiles((in, name) -> !name.equals(Manifest.FILE) && !named.contains(name));
            for (File file : Objects.requireNonNullElse(others, new File[0])) {
                lock(file.getName(), false).ifPresent(unread -> {
                    file.delete();
                    unread.release();
                });
            }
            if (named.isEmpty()) {
                folder.toFile().delete();
            }
        } finally {
            writing.release();
        }
    }
}
