package dev.weft.cleaning.layer;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Something that changes cells or removes rows of a table: a correction, a rule or a repair. Columns go by their places.
 * The planner moves layers and conditions by what is declared here, so a layer that says too little gives wrong answers.
 */
public interface Layer {
    /** What it is, as in "the rule known_city". */
    String title();

    /** The columns that it looks at. */
    ImmutableBitSet reads();

    /** The columns that it may change. */
    ImmutableBitSet writes();

    /** The columns whose cells it gives a {@linkplain Cells#confidence confidence}. */
    default ImmutableBitSet marks() {
        return ImmutableBitSet.of();
    }

    default boolean removes() {
        return false;
    }

    /**
     * Empty if it judges each row by itself. Else it judges together the rows that are equal in these columns, or with
     * none the whole table. A column may be left out, and must be where equal values can differ in their text.
     */
    default Optional<ImmutableBitSet> group() {
        return Optional.empty();
    }

    /** Whether each value that it writes is one that a row of the same group has in that column. */
    default boolean copiesWithinGroup() {
        return false;
    }

    /** Whether it costs far more for each row that it touches than reading the row does. */
    default boolean isCostly() {
        return false;
    }

    /**
     * For a layer without groups: a condition on the table's columns that is not true of any row that it changes or
     * removes. The fewer other rows it fails for, the more the store can be asked. Empty if none is known.
     */
    Optional<Untouched> untouched(Cells rows);

    /**
     * Cheap conditions that are all true of each row that can meet this one once the layer is applied. All are on the
     * table's columns. They spare a costly layer rows that it could only repair into something else.
     */
    default List<RexNode> couldMeet(RexNode condition) {
        return List.of();
    }

    /** Changes the cells, and removes the rows. */
    void apply(Cells rows);
}
