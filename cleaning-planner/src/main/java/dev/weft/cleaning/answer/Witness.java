package dev.weft.cleaning.answer;

import com.google.common.hash.Hashing;
import dev.weft.adapters.data.Respelling;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a row held when one of its cells was answered. Exports get renumbered and tables replaced, so a key cannot alone
 * say that a row is still the same.
 *
 * @param cells a hash of the value in each column outside the key. Older histories have none under a declared key or a
 *     fingerprint.
 * @param telling those of the columns in which no other row had that value; not known under a declared key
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

    /** The same, with its columns spelt as these are. */
    Witness spelt(List<String> columns) {
        if (columns.containsAll(cells.keySet())) {
            return this;
        }
        Map<String, Integer> respelt = new HashMap<>();
        cells.forEach((column, hash) -> respelt.put(Respelling.name(column, columns), hash));
        return respelt.size() < cells.size()
                ? this
                : new Witness(
                        respelt,
                        telling.stream()
                                .map(column -> Respelling.name(column, columns))
                                .collect(Collectors.toSet()));
    }

    /** The witness of the same row after Weft itself has changed it. A new value is not known to be telling. */
    Witness following(StoredRow before, StoredRow now) {
        Map<String, Integer> hashes = new HashMap<>(cells);
        Set<String> stillTelling = new HashSet<>(telling);
        for (String column : cells.keySet()) {
            if (now.has(column) && !Objects.equals(before.plain(column), now.plain(column))) {
                hashes.put(column, hash(Portable.text(now.text(column))));
                stillTelling.remove(column);
            }
        }
        return new Witness(hashes, stillTelling);
    }

    /** Whether all cells but the answered one are as they were, or nearly all are and one of those is telling. */
    boolean recognises(StoredRow row, String answered) {
        List<String> known = known(row, answered);
        List<String> same = known.stream().filter(column -> isSame(row, column)).toList();
        int changed = known.size() - same.size();
        return same.size() == cells.size() - (cells.containsKey(answered) ? 1 : 0)
                || (changed <= Math.max(1, known.size() / CELLS_PER_CHANGE)
                        && same.stream().anyMatch(telling::contains));
    }

    boolean differsFrom(StoredRow row, String answered) {
        return !known(row, answered).stream().allMatch(column -> isSame(row, column));
    }

    /** Whether at least half of the cells besides the answered one have changed. */
    boolean isFarFrom(StoredRow row, String answered) {
        List<String> known = known(row, answered);
        long changed = known.stream().filter(column -> !isSame(row, column)).count();
        return changed > 0 && 2 * changed >= known.size();
    }

    private List<String> known(StoredRow row, String answered) {
        return cells.keySet().stream()
                .filter(column -> !column.equals(answered) && row.has(column))
                .toList();
    }

    /** Older histories have the hash of the plain text. */
    private boolean isSame(StoredRow row, String column) {
        Integer then = cells.get(column);
        return Objects.equals(then, hash(Portable.text(row.text(column))))
                || Objects.equals(then, hash(row.plain(column)));
    }
}
