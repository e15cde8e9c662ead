package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.Cancellation;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBResultSet;

/** One statement on a connection of its own, with the feeds that it reads. Cancelling stops both. */
final class Execution implements AutoCloseable {
    private static final int RESULT_BATCH_ROWS = 2048;

    private final DuckDbEngine engine;
    private final Cancellation cancellation;
    private final List<Feed> feeds;
    private final List<ArrowArrayStream> streams = new ArrayList<>();
    private final DuckDBConnection connection;
    private final Statement statement;
    private final Cancellation.Registration registration;

    Execution(DuckDbEngine engine, List<Feed> feeds, Cancellation cancellation) {
        cancellation.check();
        this.cancellation = cancellation;
        this.engine = engine;
        this.feeds = feeds;
        // The stores start working while the engine starts.
        feeds.forEach(Feed::start);
        try {
            connection = engine.connect();
            statement = connection.createStatement();
        } catch (SQLException | RuntimeException e) {
            feeds.forEach(Feed::close);
            throw EngineFailures.translate(e);
        }
        registration = cancellation.insistOnCancel(this::interrupt);
    }

    /** Runs a statement that answers with a number of rows. */
    static long count(DuckDbEngine engine, List<Feed> feeds, Cancellation cancellation, String sql) {
        try (Execution execution = new Execution(engine, feeds, cancellation)) {
            try {
                execution.registerFeeds();
                long rows;
                if (execution.statement.execute(sql)) {
                    ResultSet result = execution.statement.getResultSet();
                    result.next();
                    rows = result.getLong(1);
                } else {
                    rows = execution.statement.getLargeUpdateCount();
                }
                execution.checkComplete();
                return rows;
            } catch (SQLException e) {
                throw execution.failure(e);
            }
        }
    }

    /** Starts a query, and first tells DuckDB's plan for it if that is wanted. If that fails, the execution is closed. */
    ArrowReader query(String sql, Optional<Consumer<String>> physicalPlan) {
        try {
            registerFeeds();
            if (physicalPlan.isPresent()) {
                try (ResultSet plan = statement.executeQuery("EXPLAIN (FORMAT JSON) " + sql)) {
                    plan.next();
                    physicalPlan.get().accept(plan.getString(2));
                }
            }
            DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery(sql);
            return (ArrowReader) result.arrowExportStream(ArrowTypes.MEMORY, RESULT_BATCH_ROWS);
        } catch (SQLException | RuntimeException e) {
            RuntimeException failure = failure(e);
            close();
            throw String.valueOf(e.getMessage()).endsWith("Invalid result set") && e.equals(failure.getCause())
                    ? failureOnRepeating(sql, failure)
                    : failure;
        }
    }

    /**
     * The driver loses the message of an error that comes before a streamed result's first rows. Its other way to
     * run a query keeps that message but hides later errors, so it serves only to hear the error again.
     */
    private RuntimeException failureOnRepeating(String sql, RuntimeException vague) {
        try (Execution repeat =
                new Execution(engine, feeds.stream().map(Feed::again).toList(), cancellation)) {
            repeat.registerFeeds();
            try (PreparedStatement prepared = repeat.connection.prepareStatement(sql);
                    DuckDBChunkedResult result = ((DuckDBPreparedStatement) prepared).query()) {
                result.nextChunk();
                return vague;
            } catch (SQLException e) {
                return repeat.failure(e);
            }
        }
    }

    private void registerFeeds() {
        for (Feed feed : feeds) {
            ArrowArrayStream stream = ArrowArrayStream.allocateNew(ArrowTypes.MEMORY);
            streams.add(stream);
            Data.exportArrayStream(ArrowTypes.MEMORY, feed.reader(), stream);
            connection.registerArrowStream(feed.name(), stream);
        }
        cancellation.check();
    }

    /** Throws unless the end of the rows is the end of the answer. */
    void checkComplete() {
        cancellation.check();
        feeds.forEach(Feed::checkHealthy);
    }

    /** The first cause of a failure: DuckDB knows only that a feed broke off, not why. */
    RuntimeException failure(Exception reported) {
        try {
            checkComplete();
        } catch (RuntimeException cause) {
            return cause;
        }
        return EngineFailures.translate(reported);
    }

    private void stopFeeds() {
        feeds.forEach(Feed::stop);
    }

    /** Stops the engine's work on the statement, and the feeds. */
    void interrupt() {
        Interrupts.send(connection);
        stopFeeds();
    }

    @Override
    public void close() {
        registration.close();
        stopFeeds();
        try {
            statement.close();
            connection.close();
        } catch (SQLException e) {
            throw EngineFailures.translate(e);
        } finally {
            for (ArrowArrayStream stream : streams) {
                if (stream.snapshot().release != 0) {
                    stream.release();
                }
                stream.close();
            }
            feeds.forEach(Feed::close);
        }
    }
}
