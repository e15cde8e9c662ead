package dev.weft.adapters.files.grid;

import com.google.common.base.Ascii;
import dev.weft.adapters.files.format.FileOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Says in plain words what each row that is not plain data was taken for, and which option changes that. */
final class RowNotes {
    private static final int LONGEST_QUOTE = 60;

    private final List<String> notes = new ArrayList<>();
    private final String unit;
    private final boolean mayQuote;

    /**
     * @param unit "line" or "row"
     * @param mayQuote false if a column is excluded, since a row that is set aside may hold its values
     */
    RowNotes(String unit, boolean mayQuote) {
        this.unit = unit;
        this.mayQuote = mayQuote;
    }

    List<String> all() {
        return notes;
    }

    void describe(Heading heading, FileOptions options) {
        options.skip()
                .filter(skip -> skip > 0)
                .ifPresent(skip -> notes.add("Skipped up to " + unit + " " + skip + ", as weft.yaml says."));
        setAside("above the table", heading.titles(), "The option skip says how many " + unit + "s lie above it.");
        List<HeldRow> header = heading.header();
        if (header.isEmpty()) {
            notes.add("There are no column names: " + unit + " "
                    + heading.data().get(0).line()
                    + " is data. The option header says otherwise, and names gives names.");
            return;
        }
        notes.add("The column names are in " + unit + " " + header.get(0).line() + "."
                + (options.names().isPresent() ? " Those in weft.yaml replace them." : "")
                + (heading.rowNames() ? " They start at the second column, as R writes them." : ""));
        setAside("below the names", header.subList(1, header.size()), "The option header: 1 reads it as data.");
    }

    void describe(Body body, List<HeldRow> footer) {
        setAside("below the data", footer, "The option footer: 0 reads it as data.");
        count("Rows with too few cells, filled up with NULL", body.shortRows());
        count("Rows with too many cells, which are kept in added columns", body.longRows());
        count("Rows that are called totals but are kept, so that a sum counts them", body.totals());
        if (body.blankRows() > 0) {
            notes.add("Blank rows, " + (body.isList() ? "read as NULL: " : "left out: ") + body.blankRows() + ".");
        }
    }

    private void count(String what, Body.Occurrences rows) {
        if (rows.count() > 0) {
            notes.add(what + ": " + rows.count() + ", the first at " + unit + " " + rows.firstLine() + ".");
        }
    }

    private void setAside(String where, List<HeldRow> rows, String advice) {
        if (rows.isEmpty()) {
            return;
        }
        HeldRow first = rows.get(0);
        String place = rows.size() == 1
                ? unit + " " + first.line()
                : unit + "s " + first.line() + " to "
                        + rows.get(rows.size() - 1).line();
        notes.add("Set aside " + where + ": " + place + (mayQuote ? " (" + quote(rows) + "). " : ". ") + advice);
    }

    private static String quote(List<HeldRow> rows) {
        String text = rows.stream()
                .map(row -> row.cells().stream().filter(cell -> !cell.isBlank()).collect(Collectors.joining(", ")))
                .collect(Collectors.joining(" / "));
        return Ascii.truncate(text, LONGEST_QUOTE, "...")
                .replaceAll("[\\p{Cc}\\p{Cs}\\s]+", " ")
                .strip();
    }
}
