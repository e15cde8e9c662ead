package dev.weft.mediator;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Function;

/** Looks for work now and then on a thread of its own, until it is closed. Closing stops what is under way. */
public final class BackgroundWork implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(5);

    private final Cancellation cancellation = new Cancellation();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread;

    /** Takes work that says what it did, and where to tell that and its failures. */
    BackgroundWork(Function<Cancellation, List<String>> work, Consumer<String> notes) {
        thread = new Thread(() -> repeat(work, notes), "weft-background");
        thread.setDaemon(true);
        thread.start();
    }

    private void repeat(Function<Cancellation, List<String>> work, Consumer<String> notes) {
        Duration pause = Duration.ZERO;
        while (!Uninterruptibles.awaitUninterruptibly(closed, pause)) {
            try {
                work.apply(cancellation).forEach(notes);
                pause = PAUSE;
            } catch (WeftException e) {
                if (!cancellation.isCancelled()) {
                    notes.accept(e.getMessage());
                }
                pause = PAUSE_AFTER_FAILURE;
            }
        }
    }

    @Override
    public void close() {
        closed.countDown();
        cancellation.cancel();
        Uninterruptibles.joinUninterruptibly(thread);
    }
}
