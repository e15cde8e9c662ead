package dev.weft.cleaning.scrub;

import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;

/** Which rows break a constraint. Neither condition is ever NULL. */
interface Judgement {
    /** Before any repair. */
    RexNode violated();

    /** Whether a row that broke it still does, with the values that it has by now. */
    RexNode stillViolated();

    /** For a constraint that is simply tested again. */
    static Judgement of(RexNode violated, Supplier<RexNode> again) {
        return new Judgement() {
            @Override
            public RexNode violated() {
                return violated;
            }

            @Override
            public RexNode stillViolated() {
                return again.get();
            }
        };
    }
}
