package dev.weft.mediator.catalog;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.function.Supplier;

/** A source that meets a changed table forgets its old schema, so the next job plans on the new one. */
public final class Replanning {
    /** Each table of a query may be found changed in its turn. */
    private static final int MOST_PLANS = 4;

    private Replanning() {}

    /** Repeats work, which must start a job of its own each time, while it finds tables changed. */
    public static <T> T run(Supplier<T> work) {
        for (int plans = 1; ; plans++) {
            try {
                return work.get();
            } catch (WeftException e) {
                if (plans == MOST_PLANS || e.code() != ErrorCode.SCHEMA_CHANGED) {
                    throw e;
                }
            }
        }
    }
}
