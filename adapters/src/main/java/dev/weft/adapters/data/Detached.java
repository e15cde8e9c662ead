package dev.weft.adapters.data;

import com.google.common.base.Throwables;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Work that cannot be stopped, such as connecting, on a thread of its own, so that the wait for it can be. */
public final class Detached<T> {
    private final CompletableFuture<T> outcome;

    public Detached(Supplier<T> work) {
        this.outcome = CompletableFuture.supplyAsync(work, task -> {
            Thread thread = new Thread(task, "weft-detached");
            thread.setDaemon(true);
            thread.start();
        });
    }

    public T await(Cancellation cancellation) {
        try (Cancellation.Registration ignored = cancellation.onCancel(() -> outcome.cancel(false))) {
            return outcome.join();
        } catch (RuntimeException e) {
            cancellation.check();
            if (e instanceof CompletionException && e.getCause() != null) {
                Throwables.throwIfUnchecked(e.getCause());
            }
            throw e;
        }
    }
}
