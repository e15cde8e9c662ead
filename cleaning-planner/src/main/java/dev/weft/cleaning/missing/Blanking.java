package dev.weft.cleaning.missing;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes the spellings of "missing" out of rows in memory, since two rows that say "unknown" have nothing in common. */
public final class Blanking {
    private static final int SAMPLED_VALUES = 2_000;
    private static final int LONGEST = 20;

    private Blanking() {}

    /** Sets each to null. Its column decides, so among names "Nan" stays. */
    public static void blank(List<@Nullable String[]> rows) {
        IntStream.range(0, rows.isEmpty() ? 0 : rows.get(0).length).forEach(column -> blank(rows, column));
    }

    private static void blank(List<@Nullable String[]> rows, int column) {
        int step = 1 + rows.size() / SAMPLED_VALUES;
        MissingSpellings spellings =
                MissingSpellings.among(IntStream.iterate(0, at -> at < rows.size(), at -> at + step)
                        .mapToObj(at -> rows.get(at)[column])
                        .filter(Objects::nonNull)
                        .toList());
        for (@Nullable String[] row : rows) {
            String value = row[column];
            if (value != null && value.length() <= LONGEST && spellings.isMissing(value)) {
                row[column] = null;
            }
        }
    }
}
