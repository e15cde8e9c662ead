package dev.weft.cleaning.answer;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What else a row held when one of its cells was answered. Exports get renumbered, so a key that the store does not
 * declare cannot alone say that a row is still the same.
 *
 * @param cells a hash of the value in each of the other columns; none under a declared key or a fingerprint
 * @param telling those of the columns in which no other row had that value
 */
public record Witness(Map<String, Integer> cells, Set<String> telling) {
    public static final Witness NONE = new Witness(Map.of(), Set.of());

    /** One in so many cells may change while the row stays the same, and always one. */
    private static final int CELLS_PER_CHANGE = 4;

    /** It is stored in the history, so it must never change. */
    static int hash(@Nullable String value) {
        return value == null
                ? 0
                : Hashing.murmur3_32_fixed()
                        .hashString(value, StandardCharsets.UTF_8)
                        .asInt();
    }

    /** Whether all cells but the answered one are as they were, or nearly all are and one of those is telling. */
    boolean recognises(StoredRow row, String answered) {
        List<String> others = cells.keySet().stream()
                .filter(column -> !column.equals(answered))
                .toList();
        List<String> known = others.stream().filter(row::has).toList();
        List<String> same = known.stream()
                .filter(column -> Objects.equals(cells.get(column), hash(row.plain(column))))
                .toList();
        int changed = known.size() - same.size();
        return same.size() == others.size()
                || (changed <= Math.max(1, known.size() / CELLS_PER_CHANGE)
                        && same.stream().anyMatch(telling::contains));
    }
}
