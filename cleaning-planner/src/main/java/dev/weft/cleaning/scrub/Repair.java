package dev.weft.cleaning.scrub;

import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A way to change the cells of rows that break a constraint. */
public sealed interface Repair permits Assignment, Nearest, MostFrequent, Parse, Pick, BiasCorrection {
    ImmutableBitSet writes();

    /** The columns that it looks at, beside the constraint's. */
    default ImmutableBitSet reads() {
        return writes();
    }

    /** Fails if the attempt would take too long to be worth starting. It may run plans. */
    default void weigh(Attempt attempt) {}

    /** Changes the open rows that it can. Returns the condition, never NULL, that it found two equally good values. */
    RexNode apply(Attempt attempt);
}
