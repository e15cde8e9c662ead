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
     * @param value where the cell's value is, or {@link #NOT_CARRIED} if its column has no doubted cells
     * @param repaired whether it is read {@code WITH CLEANING}
     */
    record Cell(ColumnName column, List<Integer> key, int value, boolean repaired) implements Factor {
        static final int NOT_CARRIED = -1;

        @Override
        public Cell shifted(int by) {
            return new Cell(
                    column,
                    key.stream().map(part -> part + by).toList(),
                    value == NOT_CARRIED ? value : value + by,
                    repaired);
        }
    }

    /** A cleanliness that had to be worked out because rows were merged. It is NULL where there were no rows. */
    record Score(int place) implements Factor {
        @Override
        public Score shifted(int by) {
            return new Score(place + by);
        }
    }
}
