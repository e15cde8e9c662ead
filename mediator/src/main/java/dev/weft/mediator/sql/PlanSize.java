package dev.weft.mediator.sql;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.SetOp;

/** Counts the {@code SELECT}s of a query. Each use of a view or {@code WITH} item counts, so a short text can have many. */
final class PlanSize {
    private static final int MOST_SELECTS = 1000;
    private static final int MOST_JOINED = 100;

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

    /** The time that the engine takes to order a join grows faster than the number of its tables. */
    static void checkJoin(Join join) {
        if (tables(join) > MOST_JOINED) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query joins more than " + MOST_JOINED
                            + " tables, counting those in its views and WITH items.");
        }
    }

    private static int tables(RelNode node) {
        return node instanceof SetOp
                ? 1
                : Math.max(
                        1, node.getInputs().stream().mapToInt(PlanSize::tables).sum());
    }

    int selects() {
        return selects;
    }
}
