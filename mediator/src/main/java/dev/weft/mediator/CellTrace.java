package dev.weft.mediator;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a result, and where it comes from.
 *
 * @param value what it is now
 * @param hasChanged whether its row has other values than when it was named
 * @param sources the least clean of the source cells behind it, in that order
 * @param count how many source cells there are in all
 */
public record CellTrace(String column, @Nullable Object value, boolean hasChanged, List<Source> sources, long count) {
    /**
     * A source cell.
     *
     * @param held what it holds, after corrections and before rules
     * @param used what the query made use of, which a rule or {@code WITH CLEANING} may have changed
     * @param part {@code value}, {@code join} or {@code filter}
     * @param why the evidence against it, or ""
     */
    public record Source(
            Seen cell,
            @Nullable String held,
            @Nullable String used,
            double cleanliness,
            String part,
            String why,
            Optional<String> suggestion) {}

    /**
     * A source cell as it was shown.
     *
     * @param state a digest of its stored row and of what it holds
     */
    public record Seen(String table, String row, String column, String state) {}
}
