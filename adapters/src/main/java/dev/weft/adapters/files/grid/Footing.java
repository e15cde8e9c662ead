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
    private static final Pattern LABELLED_NOTE = Pattern.compile(
            "(?is)((data )?sources?|(foot)?notes?|quelle|fuente|(generated|exported|printed)( \\w+)?) ?:.*"
                    + "|(report )?(generated|exported|printed|prepared) (on|at|by) .*");
    private static final Pattern MARKED_NOTE =
            Pattern.compile("(?is)(```|©|\\*+ |# |-- ).*|(foot)?notes|end of (report|file|data)"
                    + "|\\(?\\d+ (rows?|records?|row\\(s\\))( \\w+)?\\)?\\.?");
    private static final Pattern FIGURE = Pattern.compile("(?i)(average|avg|mean|median|min|max|count|n):?");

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
        if (TotalRow.isBareLabel(row.label())) {
            body.totals().add(row.line());
        }
        body.add(row, row.blanksAbove());
    }

    /** A quick test that nearly all rows of data fail. */
    private boolean mayFollowData(GridRow row, long blanksAbove) {
        if (body.isList()) {
            return blanksAbove > 0 && LABELLED_NOTE.matcher(row.cell(0)).matches();
        }
        String first = row.cell(0).strip();
        return blanksAbove > 0
                || first.isEmpty()
                || row.extent() == 1
                || TotalRow.isLabel(first)
                || (!held.isEmpty() && FIGURE.matcher(first).matches())
                || first.endsWith(":")
                || first.contains(": ");
    }

    private boolean endsData(HeldRow first) {
        return body.rows() > 0
                && (TotalRow.sumsUp(first, body) || isNote(first))
                && held.stream().skip(1).allMatch(this::isRemark);
    }

    /** A short row is data unless something sets it apart from the cells above it. */
    private boolean isNote(HeldRow row) {
        String text = row.label();
        if (row.start() >= body.columns().size() || CellKind.of(text) != CellKind.WORDS || hasValue(row)) {
            return false;
        }
        ColumnSurvey column = body.columns().get(row.start());
        boolean apart = row.blanksAbove() > 0 && !body.hasGaps();
        if (LABELLED_NOTE.matcher(text).matches()) {
            return apart || body.isList() || row.filled() < body.columns().size() || column.isTyped();
        }
        boolean phrase = text.contains(" ");
        boolean sentence = text.chars().filter(each -> each == ' ').count() > 2 && text.length() > 2 * column.longest();
        boolean likeData =
                row.blanksAbove() == 0 && row.size() >= body.columns().size() && !text.endsWith(".");
        boolean pair = text.contains(": ") && text.length() > column.longest();
        return row.filled() == 1
                && (MARKED_NOTE.matcher(text).matches()
                        || (column.isTyped() ? phrase || apart : (sentence && !likeData) || pair || (phrase && apart)));
    }

    /** Whether a row may follow the first note or total: a further figure, a labelled detail, or words on their own. */
    private boolean isRemark(HeldRow row) {
        String label = row.label();
        return TotalRow.isLabel(label)
                || FIGURE.matcher(label).matches()
                || LABELLED_NOTE.matcher(label).matches()
                || (label.endsWith(":") && row.filled() <= 2)
                || (row.filled() == 1 && !hasValue(row));
    }

    /** Whether the row has a number or a date in a column of such. One after a label such as "Printed:" is none. */
    private boolean hasValue(HeldRow row) {
        return !row.label().contains(":")
                && IntStream.range(0, Math.min(row.size(), body.columns().size()))
                        .anyMatch(i -> CellKind.of(row.cell(i)).isValue()
                                && body.columns().get(i).isTyped());
    }
}
