package dev.weft.adapters.files.grid;

import dev.weft.adapters.inference.Notation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A copy of a row whose part in the table is not yet known.
 *
 * @param filled the number of cells that hold anything
 * @param blanksAbove the number of blank rows right above it
 */
record HeldRow(long line, List<String> cells, BitSet quoted, BitSet exact, int filled, long blanksAbove)
        implements GridRow {

    static HeldRow of(GridRow row, long blanksAbove) {
        List<String> cells = new ArrayList<>();
        BitSet quoted = new BitSet();
        BitSet exact = new BitSet();
        int filled = 0;
        for (int i = 0; i < row.size(); i++) {
            cells.add(row.cell(i));
            quoted.set(i, row.isQuoted(i));
            exact.set(i, row.isExact(i));
            filled += row.isBlank(i) ? 0 : 1;
        }
        return new HeldRow(row.line(), cells, quoted, exact, filled, blanksAbove);
    }

    @Override
    public int size() {
        return cells.size();
    }

    @Override
    public String cell(int position) {
        return position < size() ? cells.get(position) : "";
    }

    @Override
    public boolean isQuoted(int position) {
        return quoted.get(position);
    }

    @Override
    public boolean isExact(int position) {
        return exact.get(position);
    }

    /** The position of the first cell that holds anything. */
    int start() {
        return IntStream.range(0, size()).filter(i -> !isBlank(i)).findFirst().orElse(0);
    }

    String label() {
        return Notation.trim(cell(start()));
    }

    /** A measure of the memory that it takes, in characters. */
    long weight() {
        return cells.stream().mapToLong(cell -> cell.length() + 16L).sum();
    }
}
