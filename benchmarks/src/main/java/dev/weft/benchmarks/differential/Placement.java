package dev.weft.benchmarks.differential;

import java.util.regex.Pattern;

/** How much of a query Trino answers, as a source or as the engine. */
public enum Placement {
    WHOLLY,
    PARTLY,
    NOT_AT_ALL;

    private static final Pattern SENT = Pattern.compile("(?i)sent to trino:");
    private static final Pattern ONLY_PASSED_ON = Pattern.compile(
            "The rest, run by DuckDB:\\s+SELECT (\\w+\\.c\\d+ AS c\\d+,? )+FROM fragment\\d+ AS \\w+\\s*(\\n|$)");

    /** Reads the text of {@code EXPLAIN}. */
    public static Placement of(String plan) {
        return !SENT.matcher(plan).find()
                ? NOT_AT_ALL
                : ONLY_PASSED_ON.matcher(plan).find() ? WHOLLY : PARTLY;
    }
}
