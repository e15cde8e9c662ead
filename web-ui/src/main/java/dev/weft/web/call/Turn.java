package dev.weft.web.call;

import dev.weft.adapters.data.Cancellation;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One place among the queries that run at once, for a limited time. */
public final class Turn implements AutoCloseable {
    private final Cancellation cancellation = new Cancellation();

    /** Is set while it has the place. */
    private final AtomicReference<Cancellation.@Nullable Registration> clock = new AtomicReference<>();

    private final Cancellation.Registration untilStop;
    private final Turns turns;
    private final Duration limit;
    private volatile boolean isOver;

    Turn(Turns turns, Duration limit, Cancellation stopping) {
        this.turns = turns;
        this.limit = limit;
        this.untilStop = stopping.forwardTo(cancellation);
    }

    /** Waits for the place, unless it has it or is over, and starts the clock. */
    void take() {
        if (!isOver && clock.get() == null) {
            turns.enter(cancellation);
            clock.set(cancellation.cancelAfter(limit, Limits.ASK_FOR_LESS));
        }
    }

    /** Is cancelled when the time is up or the server stops. */
    public Cancellation cancellation() {
        return cancellation;
    }

    void giveBack() {
        isOver = true;
        Cancellation.Registration running = clock.getAndSet(null);
        if (running != null) {
            running.close();
            turns.leave();
        }
    }

    @Override
    public void close() {
        untilStop.close();
        giveBack();
    }
}
