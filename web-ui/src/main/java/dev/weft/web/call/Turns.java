package dev.weft.web.call;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import io.javalin.http.HttpStatus;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The places for queries that run at once, and a short queue in which the first to come is the first served. */
final class Turns {
    private final Limits limits;
    private final Deque<CompletableFuture<Boolean>> queue = new ArrayDeque<>();
    private int running;

    Turns(Limits limits) {
        this.limits = limits;
    }

    /** Waits for a place, or fails without one. */
    void enter(Cancellation cancellation) {
        CompletableFuture<Boolean> admitted = ask();
        try (Cancellation.Registration ignored = cancellation.onCancel(() -> admitted.complete(false))) {
            if (admitted.completeOnTimeout(false, limits.patience().toMillis(), TimeUnit.MILLISECONDS)
                    .join()) {
                return;
            }
        }
        synchronized (this) {
            queue.removeIf(CompletableFuture::isDone);
        }
        cancellation.check();
        throw busy();
    }

    private synchronized CompletableFuture<Boolean> ask() {
        if (running < limits.queries()) {
            running++;
            return CompletableFuture.completedFuture(true);
        }
        if (queue.size() >= limits.waiting()) {
            throw busy();
        }
        CompletableFuture<Boolean> admitted = new CompletableFuture<>();
        queue.add(admitted);
        return admitted;
    }

    /** Hands a place to the first who still waits. */
    synchronized void leave() {
        while (!queue.isEmpty()) {
            if (queue.remove().complete(true)) {
                return;
            }
        }
        running--;
    }

    private Refusal busy() {
        return new Refusal(
                HttpStatus.TOO_MANY_REQUESTS,
                ErrorCode.LIMIT_EXCEEDED,
                "The server is running as many queries as it may at once, which is " + limits.queries()
                        + ". Try again in a few seconds.");
    }
}
