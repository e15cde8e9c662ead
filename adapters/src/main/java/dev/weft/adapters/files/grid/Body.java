package dev.weft.adapters.files.grid;

import java.util.ArrayList;
import java.util.List;

/** What the rows of data show, column by column. It keeps none of them. */
final class Body {
    private final List<ColumnSurvey> columns = new ArrayList<>();
    private final Occurrences shortRows = new Occurrences();
    private final Occurrences longRows = new Occurrences();
    private final Occurrences totals = new Occurrences();
    private final int width;
    private long rows;
    private long blankRows;
    private long gaps;
    private long lastLine;

    /** How often something occurs, and where first. */
    static final class Occurrences {
        private long count;
        private long firstLine;

        void add(long line) {
            firstLine = count++ == 0 ? line : firstLine;
        }

        long count() {
            return count;
        }

        long firstLine() {
            return firstLine;
        }
    }

    /** {@code width} is the number of cells that a row should have. */
    Body(int width) {
        this.width = width;
        widen(width);
    }

    void add(GridRow row, long blanksAbove) {
        int extent = row.extent();
        widen(extent);
        if (extent > width) {
            longRows.add(row.line());
        } else if (row.size() < width) {
            shortRows.add(row.line());
        }
        for (int i = 0; i < Math.min(row.size(), columns.size()); i++) {
            columns.get(i).add(row, i);
        }
        blankRows += blanksAbove;
        gaps += blanksAbove > 0 && rows > 0 ? 1 : 0;
        rows++;
        lastLine = row.line();
    }

    private void widen(int size) {
        while (columns.size() < size) {
            columns.add(new ColumnSurvey());
        }
    }

    /** Whether this is a table of one column, where a blank row is the only way to write NULL. */
    boolean isList() {
        return columns.size() == 1;
    }

    List<ColumnSurvey> columns() {
        return columns;
    }

    Occurrences shortRows() {
        return shortRows;
    }

    Occurrences longRows() {
        return longRows;
    }

    /** The rows that are called totals and are kept, since they do not end the data or do not add up. */
    Occurrences totals() {
        return totals;
    }

    long rows() {
        return rows;
    }

    long blankRows() {
        return blankRows;
    }

    /** Whether blank rows stand between rows of data. */
    boolean hasGaps() {
        return gaps > 0;
    }

    long lastLine() {
        return lastLine;
    }
}
