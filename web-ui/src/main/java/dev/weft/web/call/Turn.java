package dev.weft.web.call;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;

/** One place among the queries that run at once. It is given back when it is closed, or when its time is up. */
public final class Turn implements AutoCloseable {
    private final Cancellation cancellation = new Cancellation();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final AtomicBoolean hasPlace = new AtomicBoolean();
    private final Cancellation.Registration untilStop;
    private final Turns turns;
    private final Duration limit;

    Turn(Turns turns, Duration limit, Cancellation stopping) {
        this.turns = turns;
        this.limit = limit;
        this.untilStop = stopping.forwardTo(cancellation);
    }

    /** Waits for the place, unless it has it or is over, and starts the clock. */
    void take() {
        if (hasPlace.get() || closed.getCount() == 0) {
            return;
        }
        turns.enter(cancellation);
        hasPlace.set(true);
        if (!limit.isZero()) {
            // Not a shared timer: telling a store to stop takes time, which must not delay other turns' ends.
            Thread clock = new Thread(this::endInTime, "weft-turn");
            clock.setDaemon(true);
            clock.start();
        }
    }

    private void endInTime() {
        if (!Uninterruptibles.awaitUninterruptibly(closed, limit)) {
            String seconds =
                    BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
            cancellation.cancel(new WeftException(
                    ErrorCode.TIMEOUT,
                    "The query was stopped after " + seconds + " s, the most that this server allows. Ask for less."));
            close();
        }
    }

    /** Is cancelled when the time is up or the server stops. */
    public Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public void close() {
        closed.countDown();
        untilStop.close();
        if (hasPlace.getAndSet(false)) {
            turns.leave();
        }
    }
}
