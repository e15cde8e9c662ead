package dev.weft.adapters.postgresql;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.source.RowSink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A large scan of one table, read over several connections at once. They share one snapshot, so the rows are those
 * that one connection would see, and they take ranges of the table's pages in turn.
 *
 * @param pages the table's size when it was described; the last range is open, in case it has grown
 * @param query the scan, given a condition on {@code ctid}
 */
record SplitScan(long pages, UnaryOperator<String> query) {
    /** A table of fewer pages, 32 MB as a rule, is read before more connections could help. */
    static final long LEAST_PAGES = 4096;

    private static final long PAGES_A_RANGE = 1024;
    private static final int MOST_CONNECTIONS = 4;
    private static final String BEGIN = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";

    /** Sends one query's rows to a sink. */
    interface Copier {
        void copy(Connection connection, String sql, RowSink sink) throws SQLException;
    }

    /** Reads on one connection, and on as many more as are free. */
    void run(Connections connections, Copier copier, RowSink sink, Cancellation cancellation) {
        Run run = new Run(this, connections, copier);
        try (Cancellation.Registration ignored = cancellation.forwardTo(run.all)) {
            run.attempt(() -> connections.use(run.all, connection -> run.lead(connection, sink)));
        }
        run.throwFirstFailure();
    }

    /** One reading. The first connection to fail stops the others. */
    private static final class Run {
        private final SplitScan scan;
        private final Connections connections;
        private final Copier copier;
        private final Cancellation all = new Cancellation();
        private final AtomicLong nextPage = new AtomicLong();
        private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();

        Run(SplitScan scan, Connections connections, Copier copier) {
            this.scan = scan;
            this.connections = connections;
            this.copier = copier;
        }

        /** The snapshot lives as long as this connection's transaction, so that ends last. */
        boolean lead(Connection connection, RowSink sink) throws SQLException {
            Statements.run(connection, BEGIN);
            String join = BEGIN + "; SET TRANSACTION SNAPSHOT '"
                    + Statements.firstValue(connection, "SELECT pg_export_snapshot()") + "'";
            List<Thread> followers = new ArrayList<>();
            for (int i = 1; i < Math.min(MOST_CONNECTIONS, Runtime.getRuntime().availableProcessors()); i++) {
                RowSink own = sink.fork();
                followers.add(new Thread(
                        () -> attempt(() -> connections.useIfFree(all, other -> follow(other, join, own))),
                        "weft-scan"));
            }
            followers.forEach(Thread::start);
            attempt(() -> connections.on(connection, all, own -> read(own, sink)));
            followers.forEach(Uninterruptibles::joinUninterruptibly);
            Statements.run(connection, "COMMIT");
            return true;
        }

        private boolean follow(Connection connection, String join, RowSink sink) throws SQLException {
            Statements.run(connection, join);
            read(connection, sink);
            Statements.run(connection, "COMMIT");
            return true;
        }

        private boolean read(Connection connection, RowSink sink) throws SQLException {
            for (long from = nextPage.getAndAdd(PAGES_A_RANGE);
                    from < scan.pages;
                    from = nextPage.getAndAdd(PAGES_A_RANGE)) {
                long to = from + PAGES_A_RANGE;
                String range = "ctid >= '(" + from + ",0)'" + (to < scan.pages ? " AND ctid < '(" + to + ",0)'" : "");
                copier.copy(connection, scan.query.apply(range), sink);
            }
            return true;
        }

        void attempt(Runnable work) {
            try {
                work.run();
            } catch (RuntimeException | Error e) {
                firstFailure.compareAndSet(null, e);
                all.cancel();
            }
        }

        void throwFirstFailure() {
            Throwable failure = firstFailure.get();
            if (failure != null) {
                Throwables.throwIfUnchecked(failure);
            }
        }
    }
}
