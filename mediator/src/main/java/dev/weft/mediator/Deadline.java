package dev.weft.mediator;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Cancels one statement when its caller does, or when its time is up. */
final class Deadline implements AutoCloseable {
    private final Cancellation cancellation = new Cancellation();
    private final Cancellation.Registration registration;
    private final CountDownLatch closed = new CountDownLatch(1);

    /** A limit of zero is none. */
    Deadline(Duration limit, Cancellation caller) {
        this(limit, "Ask for less, or raise the timeout.", caller);
    }

    /** The same, with other advice for whoever meets it. */
    Deadline(Duration limit, String advice, Cancellation caller) {
        registration = caller.forwardTo(cancellation);
        if (!limit.isZero()) {
            // Not a shared timer: telling a store to stop takes time, which must not delay other deadlines.
            Thread timer = new Thread(() -> await(limit, advice), "weft-deadline");
            timer.setDaemon(true);
            timer.start();
        }
    }

    private void await(Duration limit, String advice) {
        if (!Uninterruptibles.awaitUninterruptibly(closed, limit)) {
            String seconds =
                    BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
            cancellation.cancel(new WeftException(
                    ErrorCode.TIMEOUT, "The statement was stopped at its timeout of " + seconds + " s. " + advice));
        }
    }

    Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public void close() {
        closed.countDown();
        registration.close();
    }
}
