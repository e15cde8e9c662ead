package dev.weft.mediator;

import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.workspace.TimeLimit;
import java.time.Duration;
import java.util.Optional;

/**
 * How to run a statement.
 *
 * @param explain whether to give a query's plan in place of its rows
 * @param analyze whether that plan is run, and given with what each part took
 * @param pushdown whether stores may do more than send columns; the answer is the same either way
 * @param raw whether tables are read as stored, without the user's corrections
 * @param timeout how long it may take until its last row is read; zero is no limit, and empty the workspace's setting
 * @param progress hears of long stages that come before the first row, as when a match learns
 */
public record SqlOptions(
        boolean explain,
        boolean analyze,
        boolean pushdown,
        boolean raw,
        Optional<Duration> timeout,
        Progress progress) {
    public static final SqlOptions DEFAULT = new SqlOptions(false, true);

    public SqlOptions(boolean explain, boolean pushdown) {
        this(explain, false, pushdown, false, Optional.empty());
    }

    public SqlOptions(boolean explain, boolean analyze, boolean pushdown, boolean raw, Optional<Duration> timeout) {
        this(explain, analyze, pushdown, raw, timeout, Progress.NONE);
    }

    public SqlOptions withProgress(Progress listener) {
        return new SqlOptions(explain, analyze, pushdown, raw, timeout, listener);
    }

    /** A query with these options, for the activity log. */
    Activity activity(String query) {
        return Activity.of("sql", query)
                .withFlag("raw", raw)
                .withFlag("no_pushdown", !pushdown)
                .withAny("timeout", timeout.map(limit -> limit.toMillis() + "ms"));
    }

    public SqlOptions withRaw() {
        return new SqlOptions(explain, analyze, pushdown, true, timeout, progress);
    }

    /** These options with a timeout as a user writes it, such as {@code 30}, {@code 500ms} or {@code 5m}. */
    public SqlOptions withTimeout(String typed) {
        Duration limit =
                TimeLimit.parse(typed).orElseThrow(() -> new WeftException(ErrorCode.INVALID_ARGUMENT, TimeLimit.RULE));
        return new SqlOptions(explain, analyze, pushdown, raw, Optional.of(limit), progress);
    }
}
