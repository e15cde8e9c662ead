package dev.weft.web.call;

import dev.weft.adapters.data.Cancellation;
import io.javalin.http.Context;
import java.io.IOException;

/** Runs the work of requests within the server's limits, and ends it when nobody waits for it any more. */
public final class Calls implements AutoCloseable {
    private final Cancellation stopping = new Cancellation();
    private final Limits limits;
    private final Turns turns;
    private final JobBoard jobs;

    /** The work of one request. */
    @FunctionalInterface
    public interface Work {
        void run(Call call) throws IOException;
    }

    public Calls(Limits limits) {
        this.limits = limits;
        this.turns = new Turns(limits);
        this.jobs = new JobBoard(limits);
    }

    /** The request's body must have been read. */
    public void run(Context context, Work work) throws IOException {
        try (Call call = new Call(context, turn(), jobs)) {
            work.run(call);
        }
    }

    /**
     * Waits for a turn for a result that stays open between requests. Run the query with the turn's cancellation, not
     * with the call's, which would take a second turn, and close the turn with the result. One that is cancelled
     * gives its place back at once, since its caller may never return.
     */
    public Turn hold() {
        Turn turn = turn();
        try {
            turn.take();
            turn.cancellation().onCancel(turn::giveBack);
            return turn;
        } catch (RuntimeException e) {
            turn.close();
            throw e;
        }
    }

    private Turn turn() {
        return new Turn(turns, limits.queryTime(), stopping);
    }

    /** Cancels all requests and jobs. */
    @Override
    public void close() {
        stopping.cancel();
        jobs.close();
    }
}
