package dev.weft.mediator.labels;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one input by both hashes of their value in one column, in eight bytes for each that differs. */
final class RowsByValue {
    private final long[] entries;

    RowsByValue(List<@Nullable String[]> rows, int column) {
        entries = IntStream.range(0, rows.size())
                .boxed()
                .mapMultiToLong((row, entries) -> {
                    int value = SeenMarks.ofValue(rows.get(row)[column]);
                    int text = SeenMarks.ofText(rows.get(row)[column]);
                    entries.accept(first(value) | row);
                    if (text != value) {
                        entries.accept(first(text) | row);
                    }
                })
                .sorted()
                .toArray();
    }

    IntStream rows(int value) {
        return Arrays.stream(entries, place(first(value)), end(value)).mapToInt(entry -> (int) entry);
    }

    int count(int value) {
        return end(value) - place(first(value));
    }

    private static long first(int value) {
        return (long) value << Integer.SIZE;
    }

    private int end(int value) {
        return place(first(value) | Integer.MAX_VALUE);
    }

    private int place(long entry) {
        int found = Arrays.binarySearch(entries, entry);
        return found < 0 ? -found - 1 : found;
    }
}
