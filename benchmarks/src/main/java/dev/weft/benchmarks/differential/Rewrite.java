package dev.weft.benchmarks.differential;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;

/** What the planner and the fetch can do to a query, and how each shows in {@code EXPLAIN ANALYZE}. */
public enum Rewrite {
    SEMI_OR_ANTI_JOIN,
    SCALAR_SUB_QUERY_JOINED,
    JOINS_REORDERED,
    JOIN_IN_STORE,
    PARTIAL_AGGREGATE,
    LIMIT_PUSHED,
    FRAGMENT_SHARED,
    KEYS_SENT,
    NO_KEYS_TO_SEND,
    KEYS_IN_BATCHES,
    STREAM_INTO_JOIN;

    private static final Pattern TABLE = Pattern.compile("(pg1|pg2|mongo|lite|csv|maria|trino)\\.");
    private static final Pattern FRAGMENT = Pattern.compile("sent to (\\w+):");

    /** Errs towards no: a sign counts only where the query's own text cannot explain it. */
    boolean shows(String query, String plan) {
        List<String> halves = Splitter.on("The rest, run by").splitToList(plan);
        String stores = halves.get(0);
        String engine = halves.get(1);
        List<String> fragments = sources(FRAGMENT, stores);
        boolean oneJoin = query.lastIndexOf("SELECT") == 0 && fragments.size() > 1;
        return switch (this) {
            case SEMI_OR_ANTI_JOIN -> has(engine, "(SEMI|ANTI) JOIN");
            case SCALAR_SUB_QUERY_JOINED -> has(engine, "LEFT JOIN") && !has(query, "(LEFT|RIGHT|FULL) JOIN");
            case JOINS_REORDERED ->
                oneJoin
                        && fragments.size() > 2
                        && fragments.size() == sources(TABLE, query).size()
                        && !fragments.equals(sources(TABLE, query));
            case JOIN_IN_STORE -> has(stores, " JOIN ");
            case PARTIAL_AGGREGATE -> oneJoin && has(stores, "GROUP BY|\\$group");
            case LIMIT_PUSHED ->
                fragments.size() > 1
                        && has(stores, "LIMIT|\\$limit")
                        && has(engine, "LIMIT")
                        && query.indexOf("LIMIT") == query.lastIndexOf("LIMIT");
            case FRAGMENT_SHARED -> has(stores, "fetched once");
            case KEYS_SENT -> has(stores, "sent \\d+ key");
            case NO_KEYS_TO_SEND -> has(stores, "sent no keys");
            case KEYS_IN_BATCHES -> has(stores, "in \\d+ batches");
            case STREAM_INTO_JOIN -> fragments.size() > 1 && has(stores, "streamed") && has(engine, " JOIN ");
        };
    }

    private static boolean has(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).find();
    }

    private static List<String> sources(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(found -> found.group(1)).toList();
    }
}
