package dev.weft.cleaning.lineage;

import dev.weft.adapters.data.ColumnName;
import java.util.List;

/** One part of a value's lineage. Its numbers are places among the columns that a {@link Traced} plan carries. */
sealed interface Factor {
    /** This factor once that many other carried columns come before its own. */
    Factor shifted(int by);

    /**
     * A source cell, not yet looked up. Its key is NULL where an outer join found no row.
     *
     * @param value where the cell's value is, or {@link #NOT_CARRIED} if no question needs it
     */
    record Cell(ColumnName column, List<Integer> key, int value, CellPart part) implements Factor {
        static final int NOT_CARRIED = -1;

        @Override
        public Cell shifted(int by) {
            List<Integer> moved = key.stream().map(place -> place + by).toList();
            return new Cell(column, moved, value == NOT_CARRIED ? value : value + by, part);
        }
    }

    /** The score of a cell that every row has once, in a column where none is doubted. It needs no key. */
    record Usual(double score) implements Factor {
        @Override
        public Usual shifted(int by) {
            return this;
        }
    }

    /** An answer that had to be worked out because rows were merged. It is NULL where there were no rows. */
    record Answer(int place) implements Factor {
        @Override
        public Answer shifted(int by) {
            return new Answer(place + by);
        }
    }
}
