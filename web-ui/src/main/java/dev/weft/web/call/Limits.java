package dev.weft.web.call;

import java.time.Duration;

/**
 * How much a server takes on.
 *
 * @param bodyBytes the size of a request's body
 * @param urlBytes the length of its path and query
 * @param queries how many requests and open JDBC results may ask the stores at once; twice as many may wait
 * @param patience how long one waits for its turn before it is refused
 * @param queryTime how long a turn, a statement of a job, or a whole job of a reader may last; zero is no limit
 * @param jobs how many jobs run at once
 */
public record Limits(int bodyBytes, int urlBytes, int queries, Duration patience, Duration queryTime, int jobs) {
    public static final Limits USUAL =
            new Limits(1 << 20, 1 << 16, 16, Duration.ofSeconds(10), Duration.ofMinutes(5), 4);

    static final String ASK_FOR_LESS = "Ask for less: that is the most that this server allows.";

    /** The size of all of a request's headers. A page's URL comes three times among them. */
    public int headerBytes() {
        return 4 * urlBytes;
    }

    /** The most that may wait for a turn. */
    public int waiting() {
        return 2 * queries;
    }
}
