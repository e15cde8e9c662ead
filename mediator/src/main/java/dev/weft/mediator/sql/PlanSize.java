package dev.weft.mediator.sql;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;

/** Counts the {@code SELECT}s of a query. Each use of a view or {@code WITH} item counts, so a short text can have many. */
final class PlanSize {
    private static final int MOST_SELECTS = 1000;

    private int selects;

    void add(int more) {
        selects += more;
        if (selects > MOST_SELECTS) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query has more than " + MOST_SELECTS
                            + " SELECTs once every use of a view or of a WITH item is written out.");
        }
    }

    int selects() {
        return selects;
    }
}
