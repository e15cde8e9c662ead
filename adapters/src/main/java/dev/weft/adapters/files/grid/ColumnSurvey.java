package dev.weft.adapters.files.grid;

import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.TextTally;
import java.util.List;

/** What the data cells of one column show. */
final class ColumnSurvey {
    private final TextTally tally = new TextTally();
    private long filled;
    private int longest;
    private long filledInQuotes;
    private boolean hasBareEmpty;
    private boolean hasEmptyQuotes;

    void add(GridRow row, int position) {
        if (row.isBlank(position)) {
            hasBareEmpty |= !row.isQuoted(position);
            hasEmptyQuotes |= row.isQuoted(position) && row.cell(position).isEmpty();
            return;
        }
        String cell = row.cell(position);
        filled++;
        filledInQuotes += row.isQuoted(position) ? 1 : 0;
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

    boolean hasEmptyQuotes() {
        return hasEmptyQuotes;
    }

    boolean isAlwaysQuoted() {
        return filledInQuotes == filled && !hasBareEmpty;
    }

    /** Whether a writer that quotes by column left NULL bare where it quotes values, so that its {@code ""} is text. */
    static boolean showBareNull(List<ColumnSurvey> columns) {
        return columns.stream().allMatch(it -> it.filledInQuotes == 0 || it.filledInQuotes == it.filled)
                && columns.stream().anyMatch(it -> it.filledInQuotes > 0 && it.hasBareEmpty);
    }

    /** Whether the cells so far are numbers, dates or the like, in whichever notation. */
    boolean isTyped() {
        TextTally.Reading reading = tally.settle(Notation.Partial.UNKNOWN, Notation.Partial.UNKNOWN, false);
        return reading.doubt() != null || !reading.type().equals(InferredType.TEXT);
    }
}
