package dev.weft.adapters.files.grid;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Passes rows on to the {@link Body}, but holds back those that may be notes or totals. A row of data after them shows
 * that they were data too.
 */
final class Footing {
    private static final int MOST_ROWS = 100;
    private static final long MOST_WEIGHT = 8_000_000;
    private static final Pattern NOTE = Pattern.compile("(?isu)(```|©|\\*+ |# |-- ).*"
            + "|((data )?sources?|(foot)?notes?|quelle|fuente|copyright|generated|exported|printed)( ?:.*)?"
            + "|\\(?\\d+ (rows?|records?|row\\(s\\))( \\w+)?\\)?\\.?|end of (report|file|data)");

    private final Body body;
    private final Optional<Integer> setting;
    private final Deque<HeldRow> held = new ArrayDeque<>();
    private long weight;

    /** {@code setting} is the user's word on the number of rows below the data. */
    Footing(Body body, Optional<Integer> setting) {
        this.body = body;
        this.setting = setting;
    }

    void add(GridRow row, long blanksAbove) {
        if (setting.map(rows -> rows == 0).orElseGet(() -> !mayFollowData(row, blanksAbove))) {
            while (!held.isEmpty()) {
                release();
            }
            body.add(row, blanksAbove);
            return;
        }
        HeldRow copy = HeldRow.of(row, blanksAbove);
        held.add(copy);
        weight += copy.weight();
        while (held.size() > setting.orElse(MOST_ROWS) || (setting.isEmpty() && weight > MOST_WEIGHT)) {
            release();
        }
    }

    /** After the last row: those that are no data. */
    List<HeldRow> finish() {
        while (setting.isEmpty() && !held.isEmpty() && !endsData(held.getFirst())) {
            release();
        }
        return List.copyOf(held);
    }

    private void release() {
        HeldRow row = held.removeFirst();
        weight -= row.weight();
        body.add(row, row.blanksAbove());
    }

    /** A quick test that nearly all rows of data fail. */
    private boolean mayFollowData(GridRow row, long blanksAbove) {
        int width = body.columns().size();
        return width > 1
                && (!held.isEmpty()
                        ? !isFull(row, width)
                        : blanksAbove > 0
                                || 2 * row.extent() <= width + 1
                                || row.size() < width
                                || row.isBlank(0)
                                || TotalRow.isLabel(row.cell(0).strip()));
    }

    private static boolean isFull(GridRow row, int width) {
        return row.extent() >= width
                && width > 2
                && !row.isBlank(0)
                && !TotalRow.isLabel(row.cell(0).strip())
                && CellKind.of(row.cell(0)).isValue();
    }

    private boolean endsData(HeldRow first) {
        return body.rows() > 0
                && (TotalRow.sumsUp(first, body) || isNote(first))
                && held.stream().skip(1).allMatch(row -> isRemark(row, first));
    }

    /** A short row is data unless something sets it apart from the cells above it. */
    private boolean isNote(HeldRow row) {
        String text = row.label();
        if (row.start() >= body.columns().size() || CellKind.of(text) != CellKind.WORDS || hasValue(row)) {
            return false;
        }
        ColumnSurvey column = body.columns().get(row.start());
        boolean apart = row.blanksAbove() > 0 && !body.hasGaps();
        if (NOTE.matcher(text).matches()
                && (apart || text.length() > 2 && !text.chars().allMatch(Character::isLetter))) {
            return apart || row.filled() < body.columns().size() || column.isTyped();
        }
        boolean phrase = text.contains(" ");
        boolean sentence = text.split(" ", -1).length > 3 && text.length() > 2 * column.longest();
        return row.filled() == 1
                && (column.isTyped()
                        ? phrase || apart
                        : sentence || (phrase && apart) || (text.contains(": ") && text.length() > column.longest()));
    }

    /** Whether a row may follow the first note or total: it is a further figure, or has nothing that data has. */
    private boolean isRemark(HeldRow row, HeldRow first) {
        boolean figure = TotalRow.isLabel(row.label())
                || row.label().matches("(?i)(average|avg|mean|median|min|max|count|n)\\b.*");
        boolean sparse = row.filled() == 1 || row.filled() < body.columns().size();
        return figure || (!hasValue(row) && (sparse || (first.blanksAbove() > 0 && isNote(row))));
    }

    /** Whether the row has a number or a date in a column of such. One after a label such as "Printed:" is none. */
    private boolean hasValue(HeldRow row) {
        return !row.label().contains(":")
                && IntStream.range(0, Math.min(row.size(), body.columns().size()))
                        .anyMatch(i -> CellKind.of(row.cell(i)).isValue()
                                && body.columns().get(i).isTyped());
    }
}
