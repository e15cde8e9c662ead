package dev.weft.integration.engine;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.sources.Analyst;
import dev.weft.mediator.Weft;
import java.util.List;

/** A statement's answer in a form that is short to compare. */
final class Answers {
    private Answers() {}

    /** Each row as its values, parted by {@code |}. */
    static List<String> rows(Weft weft, String sql) {
        return Analyst.lines(weft.sql(sql, new Cancellation()));
    }

    static String explain(Weft weft, String sql) {
        return String.join("\n", rows(weft, "EXPLAIN " + sql));
    }
}
