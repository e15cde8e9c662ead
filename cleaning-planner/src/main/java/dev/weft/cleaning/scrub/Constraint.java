package dev.weft.cleaning.scrub;

import dev.weft.cleaning.layer.Cells;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** What a table's rows should meet. Columns go by their places. */
public sealed interface Constraint permits Check, Dependency, Unique, ColumnConstraint {
    /** The columns whose cells a violation puts in doubt. */
    ImmutableBitSet subjects();

    default ImmutableBitSet reads() {
        return subjects();
    }

    /** For each of a violation's cells. Most likely one of them is wrong, and nothing says which. */
    default double chanceOfBeingRight() {
        return 1 - 0.9 / subjects().cardinality();
    }

    /** The columns in which the rows that it judges together are equal. Empty if it judges each row by itself. */
    Optional<ImmutableBitSet> group();

    /** Judges the rows of which the scope, which is never NULL, is true. */
    Judgement judge(Cells rows, RexNode scope);
}
