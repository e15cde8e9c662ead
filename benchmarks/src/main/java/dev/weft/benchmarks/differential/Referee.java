package dev.weft.benchmarks.differential;

import com.google.common.base.Throwables;
import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts one query to the reference, and to Weft with and without pushdown, or on the cluster. */
public final class Referee implements AutoCloseable {
    private static final int HANG_SECONDS = 30;
    private static final int MOST_ROWS = 50_000;

    private final Weft weft;
    private final Mode mode;
    private final Connection reference;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** How a query fared. */
    public sealed interface Verdict {}

    /** All answers are the same. */
    public record Agreed(int rows) implements Verdict {}

    /** The reference gave no answer, or not a quick and small one. */
    public record Rejected(String why) implements Verdict {}

    /** Weft answered otherwise, failed or hung. */
    public record Differed(boolean pushdown, boolean failed, String how) implements Verdict {
        /** Whether both are wrong answers, or both the same error but for its names and numbers. */
        boolean isLike(Differed other) {
            return failed == other.failed && (!failed || gist().equals(other.gist()));
        }

        private String gist() {
            return how.replaceAll("\\d+|\"[^\"]*\"", "");
        }
    }

    public Referee(Stores stores, Mode mode) throws SQLException {
        this.mode = mode;
        weft = stores.weft(mode);
        reference = stores.reference();
        Loading.execute(reference, "SET statement_timeout = '2s'");
    }

    public Verdict judge(String sql, boolean ordered) {
        Answer expected;
        try (Statement statement = reference.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setMaxRows(MOST_ROWS);
            try (ResultSet result = statement.executeQuery(sql)) {
                expected = Answer.of(result);
            }
        } catch (SQLException e) {
            return new Rejected(firstLine(e));
        }
        if (expected.rows().size() == MOST_ROWS) {
            return new Rejected("too many rows");
        }
        for (boolean pushdown : mode == Mode.ENGINE ? List.of(true) : List.of(false, true)) {
            try {
                Optional<String> difference = expected.differenceOf(new Answer(run(sql, pushdown)), ordered);
                if (difference.isPresent()) {
                    return new Differed(pushdown, false, difference.get());
                }
            } catch (IllegalStateException e) {
                return new Differed(pushdown, true, firstLine(e));
            }
        }
        return new Agreed(expected.rows().size());
    }

    /** The text of {@code EXPLAIN ANALYZE}. */
    public String analyze(String sql) {
        return lines("EXPLAIN ANALYZE " + sql);
    }

    Placement placement(String sql) {
        return Placement.of(lines("EXPLAIN " + sql));
    }

    private String lines(String sql) {
        return run(sql, true).stream().map(line -> String.valueOf(line.get(0))).collect(Collectors.joining("\n"));
    }

    private List<List<@Nullable Object>> run(String sql, boolean pushdown) {
        Cancellation cancellation = new Cancellation();
        try {
            return threads.submit(() -> weft.sql(sql, SqlOptions.DEFAULT.withPushdown(pushdown), cancellation)
                            .toList())
                    .get(HANG_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            Throwable cause = Throwables.getRootCause(e);
            throw new IllegalStateException(
                    firstLine(e) + " at "
                            + List.of(cause.getStackTrace()).stream()
                                    .filter(frame -> frame.getClassName().startsWith("dev.weft"))
                                    .limit(2)
                                    .toList(),
                    e);
        } catch (TimeoutException | InterruptedException e) {
            cancellation.cancel();
            throw new IllegalStateException("no answer in " + HANG_SECONDS + " s", e);
        }
    }

    private static String firstLine(Exception failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }

    @Override
    public void close() throws SQLException {
        threads.shutdownNow();
        reference.close();
    }
}
