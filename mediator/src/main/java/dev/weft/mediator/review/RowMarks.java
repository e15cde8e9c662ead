package dev.weft.mediator.review;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.weft.adapters.source.Column;
import dev.weft.cleaning.answer.CellValues;
import dev.weft.cleaning.answer.StoredRow;
import dev.weft.cleaning.key.RowKey;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A few short hashes of a row's stored cells, which travel with a question. An export may be renumbered while a worksheet
 * is out, and then the same key and even the same value can belong to another row.
 */
final class RowMarks {
    private static final int MOST_CELLS = 8;
    private static final int LENGTH = 3;
    private static final int CELLS_PER_CHANGE = 4;

    private RowMarks() {}

    /** None where the key alone is enough. */
    static String of(StoredRow row, RowKey key, String asked) {
        if (key.isFingerprint() || key.origin() == RowKey.Origin.DECLARED) {
            return "";
        }
        return row.schema().columns().stream()
                .filter(column -> !column.name().equals(asked) && !key.columns().contains(column.name()))
                .filter(column -> row.text(column.name()) != null)
                .limit(MOST_CELLS)
                .map(column -> mark(row, column))
                .collect(Collectors.joining());
    }

    /** Whether at least three in four of the marked cells are as they were. */
    static boolean fit(String marks, StoredRow row) {
        Set<String> now =
                row.schema().columns().stream().map(column -> mark(row, column)).collect(Collectors.toSet());
        List<String> then =
                marks.isEmpty() ? List.of() : Splitter.fixedLength(LENGTH).splitToList(marks);
        return then.stream().filter(mark -> !now.contains(mark)).count() <= then.size() / CELLS_PER_CHANGE;
    }

    private static String mark(StoredRow row, Column column) {
        String cell = column.name() + "=" + CellValues.plain(row.text(column.name()), column);
        return Hashing.murmur3_32_fixed()
                .hashString(cell, StandardCharsets.UTF_8)
                .toString()
                .substring(0, LENGTH);
    }
}
