package dev.weft.adapters.data;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stops one piece of work from any thread. Whatever blocks registers the action that wakes it. */
public final class Cancellation {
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
