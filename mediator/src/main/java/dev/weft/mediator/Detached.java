package dev.weft.mediator;

import com.google.common.base.Throwables;
import dev.weft.adapters.data.Cancellation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Work that cannot be stopped, such as connecting, on a thread of its own, so that the wait for it can be. */
final class Detached<T> {
    private final CompletableFuture<T> outcome;

    Detached(Supplier<T> work) {
        this.outcome = CompletableFuture.supplyAsync(work, task -> {
            Thread thread = new Thread(task, "weft-detached");
            thread.setDaemon(true);
            thread.start();
        });
    }

    T await(Cancellation cancellation) {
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
