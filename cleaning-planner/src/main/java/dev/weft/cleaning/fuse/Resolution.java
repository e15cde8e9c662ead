package dev.weft.cleaning.fuse;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/** One step of the cascade that settles a column's value in a cluster. */
public sealed interface Resolution {
    /** Whether it leaves one value, so that no step can follow. */
    default boolean isSafe() {
        return this instanceof Computing;
    }

    /** A step that keeps some of the candidates. */
    sealed interface Choosing extends Resolution {}

    /** A last step, which makes a new value from the candidates. */
    sealed interface Computing extends Resolution {
        /** Whether every candidate has a share in the result, so that an answered one must not drive out the others. */
        default boolean gathers() {
            return false;
        }
    }

    /** The choices without arguments. */
    enum Pick implements Choosing {
        MIN,
        MAX,
        RANDOM,
        FIRST,
        LAST,
        SHORTEST,
        LONGEST,
        MEDIAN,
        MOST_FREQUENT,
        /** From here on NULL is a value like any other. */
        WITH_NULL,
        WITHOUT_NULL;

        @Override
        public boolean isSafe() {
            return List.of(MIN, MAX, RANDOM, FIRST, LAST).contains(this);
        }
    }

    /** Keeps the rows in which a term on the row's columns, or in a {@link Group} on the element, is greatest or least. */
    record Extreme(RexNode term, boolean greatest) implements Choosing {}

    /** Keeps the values of the first of these sources that has one. */
    record Prefer(List<String> sources) implements Choosing {}

    /** Keeps the rows that have the value which was chosen for another column. */
    record Corresponding(int column) implements Choosing {}

    /** Keeps the values that are believed most. The evidence says whether the value in field 0 supports the one in field 1. */
    record Vote(Optional<RexNode> evidence) implements Choosing {}

    /** The computations without arguments. */
    enum Total implements Computing {
        SUM,
        MEAN,
        ALL,
        DISTINCT,
        MERGE,
        MERGE_DISTINCT;

        @Override
        public boolean gathers() {
            return this != MEAN;
        }
    }

    /** Stands in for candidates that still differ. */
    record Constant(RexNode value) implements Computing {}

    /** A term on the array of the candidates, which is its field 0. */
    record Custom(RexNode term) implements Computing {}

    /**
     * Merges arrays, keeping one of the elements that have the same key.
     *
     * @param key on the element, in field 0
     */
    record Group(RexNode key, List<Choosing> cascade) implements Computing {
        @Override
        public boolean gathers() {
            return true;
        }
    }
}
