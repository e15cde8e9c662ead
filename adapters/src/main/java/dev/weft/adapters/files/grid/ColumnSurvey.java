package dev.weft.adapters.files.grid;

import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.TextTally;

/** What the data cells of one column show. */
final class ColumnSurvey {
    private final TextTally tally = new TextTally();
    private long filled;
    private int longest;
    private boolean alwaysQuoted = true;

    void add(GridRow row, int position) {
        alwaysQuoted &= row.isQuoted(position);
        if (row.isBlank(position)) {
            return;
        }
        String cell = row.cell(position);
        filled++;
        longest = Math.max(longest, cell.length());
        if (row.isExact(position)) {
            tally.addExact(cell);
        } else {
            tally.add(cell);
        }
    }

    TextTally tally() {
        return tally;
    }

    /** The number of cells that hold anything. */
    long filled() {
        return filled;
    }

    /** The length of the longest cell. */
    int longest() {
        return longest;
    }

    boolean isAlwaysQuoted() {
        return alwaysQuoted;
    }

    /** Whether the cells so far are numbers, dates or the like, in whichever notation. */
    boolean isTyped() {
        TextTally.Reading reading = tally.settle(Notation.Partial.UNKNOWN, Notation.Partial.UNKNOWN, false);
        return reading.doubt() != null || !reading.type().equals(InferredType.TEXT);
    }
}
