package dev.weft.linkage.similar;

import dev.weft.adapters.data.TableName;
import java.util.Optional;

/** The values that profiling has stored. */
public interface ValueIndex extends ValueLookup {
    /** What a value is looked up by. Empty if it is too long to be. */
    Optional<String> term(String value);

    /** Whether a cluster counted the table, so that only some values of its larger columns are here. */
    boolean isAbridged(TableName table);
}
