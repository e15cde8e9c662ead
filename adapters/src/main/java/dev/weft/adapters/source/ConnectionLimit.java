package dev.weft.adapters.source;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Holds a source to the number of busy connections that its option {@code connections} allows. */
public final class ConnectionLimit {
    private static final int DEFAULT_MOST = 8;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private final String source;
    private final int most;
    private final Semaphore permits;

    public ConnectionLimit(SourceConfig config) {
        if (!(config.options().getOrDefault("connections", DEFAULT_MOST) instanceof Integer allowed) || allowed < 1) {
            throw new WeftException(
                    ErrorCode.BAD_WORKSPACE,
                    "The option connections of " + config.name() + " must be a whole number, 1 or more.");
        }
        this.source = config.name();
        this.most = allowed;
        this.permits = new Semaphore(allowed, true);
    }

    public int most() {
        return most;
    }

    /** Waits for the right to use one connection. */
    public void acquire(Cancellation cancellation) {
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        while (!Uninterruptibles.tryAcquireUninterruptibly(permits, Duration.ofMillis(100))) {
            cancellation.check();
            if (System.nanoTime() - deadline > 0) {
                throw new WeftException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "All connections to " + source + " stayed busy for a minute. Try again, or raise its"
                                + " option connections in weft.yaml.");
            }
        }
    }

    /** Takes that right only if it is free, and nobody waits for it. */
    boolean acquireIfFree() {
        return !permits.hasQueuedThreads() && permits.tryAcquire();
    }

    public void release() {
        permits.release();
    }
}
