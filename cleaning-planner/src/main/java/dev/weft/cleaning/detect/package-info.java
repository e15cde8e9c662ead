/**
 * Finds cells that may be wrong, in plain Java over a table's counts. {@link dev.weft.cleaning.detect.ColumnDoubts}
 * judges values by their own column, {@link dev.weft.cleaning.detect.Dependencies} discovers which columns follow from
 * others, {@link dev.weft.cleaning.detect.Blame} shares out the blame within a row, and
 * {@link dev.weft.cleaning.detect.OtherTables} compares it with the tables that it is linked to.
 */
@NullMarked
package dev.weft.cleaning.detect;

import org.jspecify.annotations.NullMarked;
