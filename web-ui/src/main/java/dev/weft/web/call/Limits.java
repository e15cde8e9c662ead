package dev.weft.web.call;

import java.time.Duration;

/**
 * How much a server takes on.
 *
 * @param requestBytes the size of a request's body
 * @param queries how many requests and open JDBC results may ask the stores at once; twice as many may wait
 * @param patience how long one waits for its turn before it is refused
 * @param queryTime how long a turn, or a statement of a job, may last; zero is no limit
 * @param jobs how many jobs run at once
 */
public record Limits(int requestBytes, int queries, Duration patience, Duration queryTime, int jobs) {
    public static final Limits USUAL = new Limits(1 << 20, 16, Duration.ofSeconds(10), Duration.ofMinutes(5), 4);

    /** The most that may wait for a turn. */
    public int waiting() {
        return 2 * queries;
    }
}
