package dev.weft.benchmarks.differential;

import java.util.regex.Pattern;

/** How much of a query Trino answers, as a source or as the engine. */
public enum Placement {
    WHOLLY,
    PARTLY,
    NOT_AT_ALL;

    private static final Pattern SENT = Pattern.compile("(?i)sent to trino:");

    /** Nothing but picks of one fragment's columns, with NULL for those that are fetched once and used twice. */
    private static final Pattern ONLY_PASSED_ON = Pattern.compile(
            "The rest, run by DuckDB:"
                    + "(?:[\\s,()]|SELECT|FROM|AS|[ct]\\d+|\\.|CAST\\(NULL AS \\w+(?:\\(\\d+,\\d+\\))?(?:\\[])?\\)|fragment1)++(?:$|(?<=\\n)\\S)");

    /** Reads the text of {@code EXPLAIN}. */
    public static Placement of(String plan) {
        return !SENT.matcher(plan).find()
                ? NOT_AT_ALL
                : ONLY_PASSED_ON.matcher(plan).find() ? WHOLLY : PARTLY;
    }
}
