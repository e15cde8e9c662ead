package dev.weft.adapters.files.grid;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The first rows that hold anything, and how each compares with the columns below it. */
final class FirstRows {
    private static final int MOST_ROWS = 250;
    private static final long MOST_WEIGHT = 8_000_000;
    private static final int FEWEST_ROWS = 3;
    private static final Pattern YEAR = Pattern.compile(" *(19|20)\\d\\d *");

    private final List<HeldRow> rows = new ArrayList<>();
    private final List<List<CellKind>> kinds = new ArrayList<>();
    private final Map<Integer, Contrast> contrasts = new HashMap<>();
    private boolean all;

    /**
     * A row against the columns below it that hold values of one kind.
     *
     * @param alike the number of them in which it has such a value too
     * @param words the number of them in which it has words
     * @param other the number of them in which it has another kind of value
     */
    record Contrast(BitSet typed, int alike, int words, int other) {
        boolean isNames() {
            return words > 0 && alike == 0;
        }
    }

    FirstRows(FilledRows source, int linesToSkip) {
        long weight = 0;
        while (!all && rows.size() < MOST_ROWS && (weight < MOST_WEIGHT || rows.size() < FEWEST_ROWS)) {
            GridRow row = source.next();
            all = row == null;
            if (row != null && row.line() > linesToSkip) {
                HeldRow held = HeldRow.of(row, source.blanksAbove());
                rows.add(held);
                kinds.add(held.cells().stream().map(CellKind::of).toList());
                weight += held.weight();
            }
        }
    }

    List<HeldRow> rows() {
        return rows;
    }

    /** Whether the file has no more. */
    boolean isAll() {
        return all;
    }

    CellKind kind(int row, int column) {
        return column < kinds.get(row).size() ? kinds.get(row).get(column) : CellKind.NOTHING;
    }

    Contrast contrast(int row) {
        return contrasts.computeIfAbsent(row, this::compare);
    }

    /** Whether the row is data: it has a value like those below it wherever they are typed. */
    boolean isData(int row) {
        if (row == rows.size() - 1) {
            return !kinds.get(row).contains(CellKind.WORDS)
                    && kinds.get(row).stream().anyMatch(CellKind::isValue);
        }
        Contrast contrast = contrast(row);
        return contrast.alike() > 0 && contrast.words() + contrast.other() == 0 && !namesYears(row);
    }

    /** As in {@code country,2022,2023}. */
    private boolean namesYears(int row) {
        int[] typed = contrast(row).typed().stream()
                .filter(column -> kind(row, column).isValue())
                .toArray();
        return IntStream.of(typed).mapToObj(rows.get(row)::cell).distinct().count() == typed.length
                && typed.length > 1
                && areYears(row, typed)
                && !areYears(row + 1, typed);
    }

    private boolean areYears(int row, int[] columns) {
        return IntStream.of(columns)
                .allMatch(column -> YEAR.matcher(rows.get(row).cell(column)).matches());
    }

    private Contrast compare(int row) {
        BitSet typed = new BitSet();
        int alike = 0;
        int words = 0;
        int other = 0;
        for (int column = 0; column < rows.get(row).size(); column++) {
            CellKind below = usualKind(row + 1, column);
            CellKind own = kind(row, column);
            if (below.isValue()) {
                typed.set(column);
                alike += own == below ? 1 : 0;
                words += own == CellKind.WORDS ? 1 : 0;
                other += own != below && own.isValue() ? 1 : 0;
            }
        }
        return new Contrast(typed, alike, words, other);
    }

    /** The kind of two thirds of the cells from this row on. A cell alone in its row may be a note, and has no say. */
    private CellKind usualKind(int from, int column) {
        Map<CellKind, Integer> counts = new EnumMap<>(CellKind.class);
        int present = 0;
        for (int row = from; row < rows.size(); row++) {
            CellKind kind = kind(row, column);
            boolean note = kind == CellKind.WORDS
                    && rows.get(row).filled() == 1
                    && rows.get(from - 1).filled() > 1;
            if (kind != CellKind.NOTHING && !note) {
                counts.merge(kind, 1, Integer::sum);
                present++;
            }
        }
        for (Map.Entry<CellKind, Integer> count : counts.entrySet()) {
            if (3 * count.getValue() >= 2 * present) {
                return count.getKey();
            }
        }
        return CellKind.WORDS;
    }
}
