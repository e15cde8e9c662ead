package dev.weft.cleaning.lineage;

import dev.weft.adapters.data.ColumnName;

/** Where the value of a result cell comes from, as {@link Origins} finds it. */
public sealed interface Origin {
    /** It is a copy of one source cell. The row is its key as it prints. */
    record Cell(ColumnName column, String row) implements Origin {}

    /** It is no such copy, for a reason that follows "its value". */
    record None(String why) implements Origin {}
}
