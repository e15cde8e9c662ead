package dev.weft.adapters.source;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source's connections: opened on demand, used again, and never more than its {@link ConnectionLimit}. */
public final class ConnectionPool<C extends ConnectionPool.Pooled> implements AutoCloseable {
    private final ConnectionLimit limit;
    private final Supplier<C> opener;
    private final Deque<C> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    /** A connection. None of these methods throws. */
    public interface Pooled {
        /** An idle connection may have died, as when the server restarts. */
        boolean isAlive();

        /** Stops, from any thread, the work that the store does for it. */
        void stop();

        void close();
    }

    public ConnectionPool(SourceConfig config, Supplier<C> opener) {
        this.limit = new ConnectionLimit(config);
        this.opener = opener;
    }

    /** Waits for a connection, and does the work. One whose work failed or was cancelled is not used again. */
    public <T extends @Nullable Object> T use(Cancellation cancellation, Function<C, T> work) {
        limit.acquire(cancellation);
        try {
            return lend(take(), cancellation, work);
        } catch (RuntimeException e) {
            cancellation.check();
            throw e;
        } finally {
            limit.release();
        }
    }

    /** Does work that others can do without, if a connection can be had at once and nobody waits for one. */
    public void useIfFree(Cancellation cancellation, Function<C, ?> work) {
        if (!limit.acquireIfFree()) {
            return;
        }
        try {
            takeIfAllowed().ifPresent(connection -> lend(connection, cancellation, work));
        } finally {
            limit.release();
        }
    }

    /** The server may allow this user fewer connections than the pool does. */
    private Optional<C> takeIfAllowed() {
        try {
            return Optional.of(take());
        } catch (WeftException refused) {
            return Optional.empty();
        }
    }

    private <T extends @Nullable Object> T lend(C connection, Cancellation cancellation, Function<C, T> work) {
        boolean reusable = false;
        try (Cancellation.Registration ignored = cancellation.insistOnCancel(connection::stop)) {
            cancellation.check();
            T result = work.apply(connection);
            reusable = true;
            return result;
        } finally {
            if (reusable && !closed && !cancellation.isCancelled()) {
                idle.push(connection);
            } else {
                connection.stop();
                connection.close();
            }
        }
    }

    private C take() {
        for (C pooled = idle.poll(); pooled != null; pooled = idle.poll()) {
            if (pooled.isAlive()) {
                return pooled;
            }
            pooled.close();
        }
        return opener.get();
    }

    @Override
    public void close() {
        closed = true;
        for (C pooled = idle.poll(); pooled != null; pooled = idle.poll()) {
            pooled.close();
        }
    }
}
