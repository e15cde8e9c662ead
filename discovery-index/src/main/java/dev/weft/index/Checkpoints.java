package dev.weft.index;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** Saves an update's finished tables now and then, and once more when closed, so that a stopped run can resume. */
public final class Checkpoints implements AutoCloseable {
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);

    /** A pause is this many times as long as the last saving took, so that saving stays a small part of a run. */
    private static final int PAUSE_PER_SAVING = 15;

    private final Runnable save;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final CompletableFuture<Void> saving;

    /** Takes the sources whose tables the update has listed. */
    public Checkpoints(IndexUpdate update, Collection<String> listed) {
        this.save = () -> update.checkpoint(listed);
        this.saving = CompletableFuture.runAsync(this::saveUntilClosed, work -> {
            Thread thread = new Thread(work, "weft-checkpoints");
            thread.setDaemon(true);
            thread.start();
        });
    }

    private void saveUntilClosed() {
        Duration pause = SHORTEST_PAUSE;
        while (!Uninterruptibles.awaitUninterruptibly(closed, pause)) {
            long start = System.nanoTime();
            save.run();
            pause = SHORTEST_PAUSE.plusNanos(PAUSE_PER_SAVING * (System.nanoTime() - start));
        }
    }

    @Override
    public void close() {
        closed.countDown();
        // What made a saving fail makes this last one fail too, and is then reported.
        saving.exceptionally(failure -> null).join();
        save.run();
    }
}
