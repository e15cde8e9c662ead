package dev.weft.integration.engine;

import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import java.util.Arrays;
import java.util.List;

/** A statement's answer in a form that is short to compare. */
final class Answers {
    private Answers() {}

    /** Each row as its values, parted by {@code |}. */
    static List<String> rows(Weft weft, String sql) {
        return weft.sql(sql, new Cancellation()).toList().stream()
                .map(row -> row.stream()
                        .map(value -> value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value))
                        .collect(joining("|")))
                .toList();
    }

    static String explain(Weft weft, String sql) {
        return String.join("\n", rows(weft, "EXPLAIN " + sql));
    }
}
