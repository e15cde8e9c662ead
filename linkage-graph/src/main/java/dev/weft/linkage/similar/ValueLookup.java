package dev.weft.linkage.similar;

import dev.weft.adapters.data.ColumnName;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** All values of the profiled columns, for the questions that their sketches are too small to answer. */
public interface ValueLookup {
    /** For each of these values that some of these columns hold, the columns that do. */
    Map<String, Set<ColumnName>> holders(Set<String> values, Set<ColumnName> columns);

    /** Hands over the distinct values of a column, in any order. */
    void values(ColumnName column, Consumer<String> values);
}
