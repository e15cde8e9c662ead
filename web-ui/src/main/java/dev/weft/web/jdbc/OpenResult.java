package dev.weft.web.jdbc;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.web.call.Turn;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.avatica.Meta.Frame;
import org.jspecify.annotations.Nullable;

/** One result, read in frames over many requests. It holds a turn until its last row is sent or it is stopped. */
final class OpenResult {
    static final Duration LONGEST_IDLE = Duration.ofMinutes(2);
    static final int LARGEST_FRAME = 10_000;

    private static final int USUAL_FRAME = 100;
    private static final int FRAME_BYTES = 4 << 20;
    private static final long SMALL_VALUE_BYTES = 16;

    private final ReentrantLock lock = new ReentrantLock();
    private final Turn turn;
    private final InstantSource clock;
    private @Nullable Rows rows;
    private long sent;
    private long limit;
    private Instant lastRead;

    OpenResult(Turn turn, InstantSource clock) {
        this.turn = turn;
        this.clock = clock;
        this.lastRead = clock.instant();
    }

    Cancellation cancellation() {
        return turn.cancellation();
    }

    /**
     * Begins the work, and returns its columns.
     *
     * @param maxRows not above 0 for all
     */
    List<Field> start(Function<Cancellation, Rows> work, long maxRows) {
        return reading(() -> {
            limit = maxRows > 0 ? maxRows : Long.MAX_VALUE;
            rows = work.apply(cancellation());
            List<Field> fields = rows.fields();
            if (fields.isEmpty()) {
                release();
            }
            return fields;
        });
    }

    /** The driver repeats a request whose answer was lost, and must not get the rows after those that it missed. */
    Frame frame(long offset, int size) {
        return reading(() -> {
            Rows open = rows;
            if (open == null || offset != sent) {
                throw invalidArgument("A result can be read only once, in order. Run the query again.");
            }
            int most = size > 0 ? Math.min(size, LARGEST_FRAME) : USUAL_FRAME;
            List<Object> frame = new ArrayList<>();
            boolean isDone = false;
            for (long bytes = 0; !isDone && frame.size() < most && bytes < FRAME_BYTES; ) {
                isDone = !open.next();
                if (!isDone) {
                    List<@Nullable Object> row = row(open);
                    frame.add(row);
                    bytes += roughBytes(row);
                    isDone = ++sent == limit;
                }
            }
            if (isDone) {
                release();
            }
            return new Frame(offset, isDone, frame);
        });
    }

    private static List<@Nullable Object> row(Rows rows) {
        List<@Nullable Object> row = new ArrayList<>();
        for (Field field : rows.fields()) {
            row.add(JdbcValues.forDriver(rows.get(row.size()), field.type()));
        }
        return row;
    }

    private static long roughBytes(@Nullable Object value) {
        if (value instanceof List<?> values) {
            return values.stream().mapToLong(OpenResult::roughBytes).sum();
        }
        return SMALL_VALUE_BYTES
                + (value instanceof String text ? text.length() : value instanceof byte[] bytes ? bytes.length : 0);
    }

    private <T> T reading(Supplier<T> step) {
        lock.lock();
        try {
            cancellation().check();
            return step.get();
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        } finally {
            lastRead = clock.instant();
            lock.unlock();
        }
    }

    /** Ends the work if nobody reads it or its time is up. Returns whether it has ended, now or before. */
    boolean expire() {
        if (!lock.tryLock()) {
            return false;
        }
        try {
            if (lastRead.plus(LONGEST_IDLE).isBefore(clock.instant())) {
                cancellation()
                        .cancel(new WeftException(
                                ErrorCode.TIMEOUT,
                                "The result was closed after " + LONGEST_IDLE.toMinutes()
                                        + " minutes without a fetch. Run the query again."));
            }
            if (cancellation().isCancelled()) {
                release();
            }
            return rows == null;
        } finally {
            lock.unlock();
        }
    }

    /** Stops the work, also while another request waits for it. */
    void close() {
        cancellation().cancel(new WeftException(ErrorCode.CANCELLED, "The statement or its connection was closed."));
        lock.lock();
        try {
            release();
        } finally {
            lock.unlock();
        }
    }

    private void release() {
        Rows open = rows;
        rows = null;
        try (turn) {
            if (open != null) {
                open.close();
            }
        }
    }
}
