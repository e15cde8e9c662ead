package dev.weft.mediator.output;

import dev.weft.adapters.data.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the cells of a table stand. Columns that the screen has no room for go beneath each row, a line each, so that
 * the others stay aligned and a long value can be copied whole.
 */
final class TableLayout {
    private static final int MAX_WIDTH = 100;
    /** Columns wider than this give way first. The others do from the right. */
    private static final int NARROW = 24;

    private static final int GAP = 2;

    private final List<Field> fields;
    private final List<String> header;
    private final int[] widths;
    private final List<Integer> aligned;
    private final List<Integer> beneath = new ArrayList<>();

    TableLayout(List<Field> fields, List<String> header, List<List<String>> sample, int screenWidth) {
        this.fields = fields;
        this.header = header;
        this.widths = header.stream().mapToInt(TableLayout::width).toArray();
        for (List<String> cells : sample) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], width(cells.get(column)));
            }
        }
        this.aligned = new ArrayList<>(IntStream.range(0, widths.length).boxed().toList());
        int needed = IntStream.of(widths).sum() + GAP * (widths.length - 1);
        List<Integer> givingWay = aligned.stream()
                .skip(1)
                .sorted(Comparator.comparing((Integer column) -> Math.max(NARROW, widths[column]))
                        .thenComparing(column -> column)
                        .reversed())
                .toList();
        for (int column : givingWay) {
            if (needed > screenWidth) {
                needed -= widths[column] + GAP;
                beneath.add(column);
            }
        }
        aligned.removeAll(beneath);
        Collections.sort(beneath);
    }

    private static int width(String cell) {
        return Math.min(MAX_WIDTH, TerminalText.width(cell));
    }

    String head() {
        return line(header) + line(IntStream.of(widths).mapToObj("-"::repeat).toList());
    }

    String row(List<String> cells) {
        StringBuilder row = new StringBuilder(line(cells));
        for (int column : beneath) {
            if (!cells.get(column).isEmpty()) {
                row.append("    " + header.get(column) + ": " + cells.get(column) + "\n");
            }
        }
        return row.toString();
    }

    private String line(List<String> cells) {
        StringBuilder line = new StringBuilder();
        int owed = 0;
        for (int column : aligned) {
            String cell = cells.get(column);
            int padding = Math.max(0, widths[column] - TerminalText.width(cell));
            boolean right = fields.get(column).type().isNumber();
            owed += right ? padding : 0;
            if (!cell.isEmpty()) {
                line.append(" ".repeat(owed)).append(cell);
                owed = 0;
            }
            owed += (right ? 0 : padding) + GAP;
        }
        return line.append('\n').toString();
    }
}
