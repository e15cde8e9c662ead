package dev.weft.mediator.labels;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one input by the hash of their value in one column, in eight bytes a row. */
final class ValueIndex {
    private final long[] entries;

    ValueIndex(List<@Nullable String[]> rows, int column) {
        entries = IntStream.range(0, rows.size())
                .mapToLong(row -> first(Marks.ofValue(rows.get(row)[column])) | row)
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
