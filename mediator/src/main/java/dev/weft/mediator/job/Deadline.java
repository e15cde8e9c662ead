package dev.weft.mediator.job;

import dev.weft.adapters.data.Cancellation;
import java.time.Duration;

/** Cancels one statement when its caller does, or when its time is up. */
public final class Deadline implements AutoCloseable {
    private final Cancellation cancellation = new Cancellation();
    private final Cancellation.Registration registration;
    private final Cancellation.Registration clock;

    /** A limit of zero is none. */
    public Deadline(Duration limit, Cancellation caller) {
        this(limit, "Ask for less, or raise the timeout.", caller);
    }

    /** The same, with other advice for whoever meets it. */
    Deadline(Duration limit, String advice, Cancellation caller) {
        registration = caller.forwardTo(cancellation);
        clock = cancellation.cancelAfter(limit, advice);
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public void close() {
        clock.close();
        registration.close();
    }
}
