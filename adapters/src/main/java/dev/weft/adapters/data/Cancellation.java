package dev.weft.adapters.data;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Stops one piece of work from any thread. Whatever blocks registers the action that wakes it. */
public final class Cancellation {
    private static final Duration BETWEEN_REPEATS = Duration.ofMillis(100);

    private final Set<Runnable> actions = new LinkedHashSet<>();
    private volatile @Nullable WeftException reason;

    /** Ends an action's registration. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    public void cancel() {
        cancel(new WeftException(ErrorCode.CANCELLED, "Cancelled."));
    }

    /** Stops the work, which then fails with this reason. Only the first call counts. */
    public synchronized void cancel(WeftException why) {
        if (reason == null) {
            reason = why;
            List.copyOf(actions).forEach(Runnable::run);
        }
    }

    public boolean isCancelled() {
        return reason != null;
    }

    /** Throws the reason if the work was cancelled. */
    public void check() {
        WeftException why = reason;
        if (why != null) {
            throw why;
        }
    }

    /**
     * Runs the action on cancelling, or at once if that has happened. The action must not throw. Once the
     * registration is closed it is neither running nor will it run, so it may refer to a pooled connection.
     */
    public synchronized Registration onCancel(Runnable action) {
        if (reason != null) {
            action.run();
        }
        actions.add(action);
        return () -> {
            synchronized (this) {
                actions.remove(action);
            }
        };
    }

    /** As {@link #onCancel}, but repeats the action until closed, since a store may not have begun what it is told to stop. */
    public Registration insistOnCancel(Runnable action) {
        CountDownLatch closed = new CountDownLatch(1);
        Registration first = onCancel(() -> {
            action.run();
            Thread repeater = new Thread(() -> repeat(action, closed), "weft-cancel");
            repeater.setDaemon(true);
            repeater.start();
        });
        return () -> {
            closed.countDown();
            first.close();
        };
    }

    private void repeat(Runnable action, CountDownLatch closed) {
        while (!Uninterruptibles.awaitUninterruptibly(closed, BETWEEN_REPEATS)) {
            synchronized (this) {
                if (closed.getCount() > 0) {
                    action.run();
                }
            }
        }
    }

    /**
     * Stops the work with a timeout, unless the registration is closed first.
     *
     * @param limit zero is none
     * @param advice the sentence that ends the message
     */
    public Registration cancelAfter(Duration limit, String advice) {
        CountDownLatch closed = new CountDownLatch(1);
        if (!limit.isZero()) {
            // Not a shared timer: telling a store to stop takes time, which must not delay other deadlines.
            Thread timer = new Thread(() -> await(closed, limit, advice), "weft-deadline");
            timer.setDaemon(true);
            timer.start();
        }
        return closed::countDown;
    }

    private void await(CountDownLatch closed, Duration limit, String advice) {
        if (!Uninterruptibles.awaitUninterruptibly(closed, limit)) {
            String seconds =
                    BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
            cancel(new WeftException(
                    ErrorCode.TIMEOUT, "The statement was stopped at its timeout of " + seconds + " s. " + advice));
        }
    }

    /** Makes other work stop with this one, and for the same reason. */
    public Registration forwardTo(Cancellation other) {
        return onCancel(() -> {
            WeftException why = reason;
            if (why != null) {
                other.cancel(why);
            }
        });
    }
}
