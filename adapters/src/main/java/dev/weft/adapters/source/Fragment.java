package dev.weft.adapters.source;

import dev.weft.adapters.data.Cancellation;
import java.util.Optional;
import java.util.OptionalDouble;

/** The part of a query that one store answers, translated and ready to send. */
public interface Fragment {
    /** What the store is sent, for {@code --explain}. */
    String request();

    /** The store's own guess at the number of rows, if it makes one. This may ask the store. */
    default OptionalDouble estimateRows(Cancellation cancellation) {
        return OptionalDouble.empty();
    }

    /** Whether a type of its rows is a guess that any row may disprove, so that none should be shown before the last. */
    default boolean mayOutgrowTypes() {
        return false;
    }

    /** The same rows as files, where the engine would read those faster than {@link #fetch} gives them. */
    default Optional<FileScan> asFiles() {
        return Optional.empty();
    }

    /**
     * Writes all rows to the sink, with the columns and types of the plan that was pushed. It runs on a thread of its
     * own, and may be called more than once. On cancelling, the work in the store stops too.
     */
    void fetch(RowSink sink, Cancellation cancellation);
}
