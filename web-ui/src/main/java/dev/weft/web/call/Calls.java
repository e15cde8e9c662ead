package dev.weft.web.call;

import dev.weft.adapters.data.Cancellation;
import io.javalin.http.Context;
import java.io.IOException;

/** Runs the work of requests, and ends it when nobody waits for it any more. */
public final class Calls implements AutoCloseable {
    private final Cancellation stopping = new Cancellation();
    private final JobBoard jobs = new JobBoard();

    /** The work of one request. */
    @FunctionalInterface
    public interface Work {
        void run(Call call) throws IOException;
    }

    /** The request's body must have been read. */
    public void run(Context context, Work work) throws IOException {
        Cancellation cancellation = new Cancellation();
        try (Cancellation.Registration ignored = stopping.forwardTo(cancellation);
                HangUpWatch watch = new HangUpWatch(context, cancellation)) {
            work.run(new Call(context, cancellation, jobs));
        }
    }

    /** Cancels all requests and jobs. */
    @Override
    public void close() {
        stopping.cancel();
        jobs.close();
    }
}
