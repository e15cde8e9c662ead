package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.job.JobOptions;
import dev.weft.mediator.workspace.Engines;
import dev.weft.mediator.workspace.TimeLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to run a statement.
 *
 * @param explain whether to give a query's plan in place of its rows
 * @param analyze whether that plan is run, and given with what each part took
 * @param pushdown whether stores may do more than send columns; the answer is the same either way
 * @param raw whether tables are read as stored, without the user's corrections
 * @param timeout how long it may take until its last row is read; zero is no limit, and empty the workspace's setting
 * @param progress hears of long stages that come before the first row, as when a match learns
 * @param parameters the values of {@code ?} in order, or of {@code $1}, {@code $2} and so on
 * @param engine where it runs; the answer is the same anywhere
 */
public record SqlOptions(
        boolean explain,
        boolean analyze,
        boolean pushdown,
        boolean raw,
        Optional<Duration> timeout,
        Progress progress,
        List<@Nullable Object> parameters,
        EngineChoice engine) {
    public static final SqlOptions DEFAULT =
            new SqlOptions(false, false, true, false, Optional.empty(), Progress.NONE, List.of(), EngineChoice.AS_SET);

    public SqlOptions withExplain(boolean explains) {
        return new SqlOptions(explains, analyze, pushdown, raw, timeout, progress, parameters, engine);
    }

    /** To analyze is to explain too. */
    public SqlOptions withAnalyze(boolean analyzes) {
        return new SqlOptions(explain || analyzes, analyzes, pushdown, raw, timeout, progress, parameters, engine);
    }

    public SqlOptions withPushdown(boolean pushes) {
        return new SqlOptions(explain, analyze, pushes, raw, timeout, progress, parameters, engine);
    }

    public SqlOptions withRaw(boolean isRaw) {
        return new SqlOptions(explain, analyze, pushdown, isRaw, timeout, progress, parameters, engine);
    }

    public SqlOptions withProgress(Progress listener) {
        return new SqlOptions(explain, analyze, pushdown, raw, timeout, listener, parameters, engine);
    }

    /**
     * These options with values for a query's parameters. A value's class gives its type, as in {@link
     * dev.weft.adapters.data.DataType.Kind}, but an {@code Integer} is an integer and a {@code Short} a smallint. A
     * {@code String} takes the type that it meets, as text in quotes does.
     */
    public SqlOptions withParameters(List<? extends @Nullable Object> values) {
        List<@Nullable Object> copy = new ArrayList<>(values);
        return new SqlOptions(
                explain, analyze, pushdown, raw, timeout, progress, Collections.unmodifiableList(copy), engine);
    }

    public SqlOptions withEngine(EngineChoice choice) {
        return new SqlOptions(explain, analyze, pushdown, raw, timeout, progress, parameters, choice);
    }

    /** These options with a timeout as a user writes it, such as {@code 30}, {@code 500ms} or {@code 5m}. */
    public SqlOptions withTimeout(String typed) {
        Duration limit = TimeLimit.parse(typed).orElseThrow(() -> invalidArgument(TimeLimit.RULE));
        return new SqlOptions(explain, analyze, pushdown, raw, Optional.of(limit), progress, parameters, engine);
    }

    /** These options for a query that is explained, and perhaps run to be measured. */
    SqlOptions explaining(boolean measured) {
        return withExplain(true).withAnalyze(analyze || measured);
    }

    JobOptions forJob() {
        return new JobOptions(progress, raw, pushdown, !explain || analyze);
    }

    /** A query with these options, for the activity log. One with parameters is no line that a workflow could run. */
    Activity activity(String query) {
        return Activity.of(parameters.isEmpty() ? "sql" : "prepared", query)
                .withFlag("raw", raw)
                .withFlag("no_pushdown", !pushdown)
                .withAny("timeout", timeout.map(limit -> limit.toMillis() + "ms"))
                .withAny("engine", engine.engine().filter(Engines::isLocal));
    }
}
