package dev.weft.mediator.profile;

import com.google.common.base.Throwables;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** One step of a profile run, done for many sources or tables at once. One that fails does not stop the others. */
final class Stage {
    /** Each worker holds a table in the engine, which has threads of its own, so more would only cost memory. */
    private static final int WORKERS =
            Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors()));

    private final String name;
    private final Progress progress;
    private final Cancellation cancellation;
    private long done;

    Stage(String name, Progress progress, Cancellation cancellation) {
        this.name = name;
        this.progress = progress;
        this.cancellation = cancellation;
    }

    /** Does the work for each item, and returns why those failed that did. */
    <T extends Comparable<T>> Map<T, WeftException> forEach(Collection<T> items, Consumer<T> work) {
        Map<T, WeftException> failures = new ConcurrentSkipListMap<>();
        if (items.isEmpty()) {
            return failures;
        }
        begin(items.size());
        ExecutorService workers = Executors.newFixedThreadPool(WORKERS);
        try {
            CompletableFuture.allOf(items.stream()
                            .map(item -> CompletableFuture.runAsync(
                                    () -> {
                                        attempt(item, work, failures);
                                        advance(items.size());
                                    },
                                    workers))
                            .toArray(CompletableFuture[]::new))
                    .join();
        } catch (CompletionException e) {
            cancellation.check();
            if (e.getCause() != null) {
                Throwables.throwIfUnchecked(e.getCause());
            }
            throw e;
        } finally {
            workers.shutdown();
        }
        cancellation.check();
        return failures;
    }

    void begin(long total) {
        progress.update(name, 0, total);
    }

    /** Counts one more part as done, unless the run was cancelled. */
    synchronized void advance(long total) {
        cancellation.check();
        progress.update(name, ++done, total);
    }

    private <T> void attempt(T item, Consumer<T> work, Map<T, WeftException> failures) {
        cancellation.check();
        try {
            work.accept(item);
        } catch (WeftException e) {
            if (e.code() == ErrorCode.WRITE_FAILED) {
                throw e;
            }
            failures.put(item, e);
        }
    }
}
