package dev.weft.adapters.trino.engine;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.trino.client.TrinoConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names and the life of one session's tables. A name holds the session's random id and the time. A living session
 * makes a table at least every hour, so one whose newest is a day old was killed, and its tables are swept.
 */
final class ScratchTables implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("weft_(\\d{10})_([0-9a-f]{32})_\\d+");
    private static final Duration HEARTBEAT = Duration.ofHours(1);
    private static final Duration DEAD_AFTER = Duration.ofDays(1);
    private static final Duration LONGEST_TIDYING = Duration.ofSeconds(20);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);
    private static final int DROPS_AT_ONCE = 8;

    private final TrinoConnection connection;
    private final SchemaName schema;
    private final String id = UUID.randomUUID().toString().replace("-", "");
    private final AtomicInteger numbers = new AtomicInteger();
    private final Set<String> made = ConcurrentHashMap.newKeySet();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread atExit = new Thread(this::closeAtExit, "weft-scratch-exit");

    ScratchTables(TrinoConnection connection, SchemaName schema) {
        this.connection = connection;
        this.schema = schema;
    }

    private String newName() {
        return schema.sql() + ".weft_" + Instant.now().getEpochSecond() + "_" + id + "_" + numbers.incrementAndGet();
    }

    /** The full name of a table to be made, as SQL. It is noted at once, as a statement that fails or is cancelled may still leave its table. */
    synchronized String next(Cancellation cancellation) {
        if (closed.getCount() == 0) {
            throw new WeftException(ErrorCode.CANCELLED, "Cancelled.");
        }
        if (made.isEmpty()) {
            drop(leftovers(cancellation));
            Thread heart = new Thread(this::beat, "weft-scratch");
            heart.setDaemon(true);
            heart.start();
            Runtime.getRuntime().addShutdownHook(atExit);
        }
        String table = newName();
        made.add(table);
        return table;
    }

    private void beat() {
        while (!Uninterruptibles.awaitUninterruptibly(closed, HEARTBEAT)) {
            String table = newName();
            made.add(table);
            attempt("CREATE TABLE " + table + " (c0 integer)", new Cancellation());
        }
    }

    private List<String> leftovers(Cancellation cancellation) {
        List<Matcher> names = list(cancellation).stream()
                .map(row -> NAME.matcher(row.get(0)))
                .filter(Matcher::matches)
                .toList();
        Map<String, Long> newest = new HashMap<>();
        names.forEach(name -> newest.merge(name.group(2), Long.valueOf(name.group(1)), Math::max));
        long dead = Instant.now().minus(DEAD_AFTER).getEpochSecond();
        return names.stream()
                .filter(name -> newest.getOrDefault(name.group(2), dead) < dead)
                .map(name -> schema.sql() + "." + name.group())
                .toList();
    }

    private List<List<String>> list(Cancellation cancellation) {
        try {
            return connection.texts("SHOW TABLES FROM " + schema.sql() + " LIKE 'weft%'", cancellation);
        } catch (WeftException e) {
            if (e.code() != ErrorCode.UNKNOWN_TABLE) {
                throw e;
            }
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Trino has no schema " + schema + " to use as scratch. Create it, or name another.",
                    e);
        }
    }

    /** It has a time limit of its own, since the job may have been cancelled. */
    private void drop(Collection<String> tables) {
        Cancellation limit = new Cancellation();
        ExecutorService threads = Executors.newFixedThreadPool(DROPS_AT_ONCE);
        try (Cancellation.Registration ignored = limit.cancelAfter(LONGEST_TIDYING, "")) {
            tables.forEach(table -> threads.execute(() -> attempt("DROP TABLE IF EXISTS " + table, limit)));
            threads.shutdown();
            Uninterruptibles.awaitTerminationUninterruptibly(threads);
        }
    }

    private void attempt(String sql, Cancellation cancellation) {
        try {
            connection.execute(sql, cancellation);
        } catch (WeftException failed) {
            // This must not hide the job's answer or its own failure. A later sweep takes what stays.
        }
    }

    /** On Ctrl-C the job is given a moment to end its statement, and the process waits for the drops. */
    private void closeAtExit() {
        boolean unused = Uninterruptibles.awaitUninterruptibly(closed, TIME_TO_STOP);
        close();
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        if (!made.isEmpty()) {
            drop(List.copyOf(made));
            made.clear();
            try {
                Runtime.getRuntime().removeShutdownHook(atExit);
            } catch (IllegalStateException exiting) {
                // The hook is running, and finds nothing left to drop.
            }
        }
    }
}
