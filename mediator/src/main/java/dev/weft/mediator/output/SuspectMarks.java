package dev.weft.mediator.output;

import dev.weft.adapters.wording.Plurals;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** SuspectMarks the values of a table that have suspect cells behind them, and sums up what it saw. */
final class SuspectMarks {
    private final MarkedRows rows;
    private final boolean inColour;
    private long values;
    private long markedValues;
    private long markedRows;
    private double cleanliness;

    SuspectMarks(MarkedRows rows, boolean inColour) {
        this.rows = rows;
        this.inColour = inColour;
    }

    /** The current row's cells with their marks. A number has its mark on the left, so that digits stay aligned. */
    List<String> on(List<String> cells) {
        List<String> shown = new ArrayList<>(cells);
        long before = markedValues;
        for (int column = 0; column < cells.size(); column++) {
            values++;
            cleanliness += rows.cleanliness(column);
            if (rows.suspects(column) > 0) {
                markedValues++;
                String mark = "[?" + rows.suspects(column) + "]";
                String text = rows.fields().get(column).type().isNumber()
                        ? mark + " " + cells.get(column)
                        : cells.get(column) + " " + mark;
                shown.set(column, inColour ? TerminalText.highlighted(text) : text);
            }
        }
        markedRows += markedValues > before ? 1 : 0;
        return shown;
    }

    /** Whole lines; none if there were no values. */
    String summary() {
        if (values == 0) {
            return "";
        }
        String mean = String.format(Locale.ROOT, "Mean cleanliness %.4f. ", cleanliness / values);
        if (markedValues == 0) {
            return mean + "No value has a suspect cell behind it.\n";
        }
        return mean + "Suspect cells lie behind " + markedValues + " of " + Plurals.count(values, "value")
                + ", in " + Plurals.count(markedRows, "row")
                + ".\n[?N] marks a value with N of them; --why ROW,COLUMN lists its sources.\n";
    }
}
