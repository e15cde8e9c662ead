package dev.weft.web.jdbc;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.web.call.Caller;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The open connections. HTTP does not tell when a driver has gone, so what is left unused expires. */
final class OpenConnections implements AutoCloseable {
    static final int MOST = 256;
    static final Duration LONGEST_IDLE = Duration.ofHours(1);

    private static final int SECONDS_BETWEEN_SWEEPS = 5;

    private final Map<String, CallerConnection> open = new ConcurrentHashMap<>();
    private final InstantSource clock;
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("weft-jdbc")
                    .setDaemon(true)
                    .build());

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the sweeper is shut down.
    OpenConnections(InstantSource clock) {
        this.clock = clock;
        sweeper.scheduleWithFixedDelay(this::expire, SECONDS_BETWEEN_SWEEPS, SECONDS_BETWEEN_SWEEPS, TimeUnit.SECONDS);
    }

    synchronized void open(String id, Caller caller) {
        if (find(id, caller).isPresent()) {
            return;
        }
        if (open.size() >= MOST) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The server has " + MOST + " JDBC connections, the most that it allows. Close some.");
        }
        open.put(id, new CallerConnection(caller, clock));
    }

    CallerConnection get(String id, Caller caller) {
        return find(id, caller)
                .orElseThrow(() -> Failures.noConnection("The connection was closed, or unused for "
                        + LONGEST_IDLE.toMinutes() + " minutes, or the server has restarted. Connect again."));
    }

    Optional<CallerConnection> find(String id, Caller caller) {
        Optional<CallerConnection> found = Optional.ofNullable(open.get(id));
        found.ifPresent(connection -> connection.admit(caller));
        return found;
    }

    void close(String id, Caller caller) {
        find(id, caller).ifPresent(connection -> end(id, connection));
    }

    void expire() {
        Instant oldest = clock.instant().minus(LONGEST_IDLE);
        open.forEach((id, connection) -> {
            if (!connection.expireResults() && connection.lastUsed().isBefore(oldest)) {
                end(id, connection);
            }
        });
    }

    private void end(String id, CallerConnection connection) {
        open.remove(id, connection);
        connection.close();
    }

    @Override
    public void close() {
        sweeper.shutdown();
        open.forEach(this::end);
    }
}
