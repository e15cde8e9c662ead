package dev.weft.mediator.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.wording.Plurals;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aligned columns for a person to read. The first rows settle the widths and the rest streams. No value is ever cut
 * short: one that is too wide pushes the rest of its line to the right.
 */
public final class TableOutput {
    private static final int SAMPLE_ROWS = 1000;
    private static final int SAMPLE_CHARACTERS = 1_000_000;

    private final List<Field> fields;
    private final boolean inColour;
    private final int screenWidth;
    private final Writer out;

    private TableOutput(List<Field> fields, boolean inColour, int screenWidth, OutputStream out) {
        this.inColour = inColour;
        this.fields = fields;
        this.screenWidth = screenWidth;
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    }

    /** Writes the table; in colour, with the escape codes that make a terminal show the highlights. */
    public static void write(Rows rows, boolean inColour, int screenWidth, OutputStream out) throws IOException {
        new TableOutput(rows.fields(), inColour, screenWidth, out).table(rows, UnaryOperator.identity(), () -> "");
    }

    /** Writes the table with a mark on each value that has suspect cells behind it, and a summary below. */
    public static void writeMarked(MarkedRows rows, boolean inColour, int screenWidth, OutputStream out)
            throws IOException {
        SuspectMarks marks = new SuspectMarks(rows, inColour);
        new TableOutput(rows.fields(), false, screenWidth, out).table(rows, marks::on, marks::summary);
    }

    /** The first column alone, with no header. */
    public static void writeLines(Rows rows, OutputStream out) throws IOException {
        while (rows.next()) {
            out.write((cell(rows.get(0)) + "\n").getBytes(UTF_8));
        }
        out.flush();
    }

    private void table(Rows rows, UnaryOperator<List<String>> marked, Supplier<String> summary) throws IOException {
        List<String> header = fields.stream().map(field -> cell(field.name())).toList();
        List<List<String>> sample = new ArrayList<>();
        long characters = 0;
        boolean more = rows.next();
        for (; more && sample.size() < SAMPLE_ROWS && characters < SAMPLE_CHARACTERS; more = rows.next()) {
            List<String> cells = marked.apply(cells(rows));
            sample.add(cells);
            characters += cells.stream().mapToLong(String::length).sum();
        }
        TableLayout layout = new TableLayout(fields, header, sample, screenWidth);
        out.write(layout.head());
        for (List<String> cells : sample) {
            out.write(layout.row(cells));
        }
        long count = sample.size();
        for (; more; more = rows.next(), count++) {
            out.write(layout.row(marked.apply(cells(rows))));
        }
        out.write("(" + Plurals.count(count, "row") + ")\n");
        out.write(summary.get());
        out.flush();
    }

    private List<String> cells(Rows rows) {
        return IntStream.range(0, fields.size())
                .mapToObj(column -> inColour && rows.get(column) instanceof String text
                        ? highlighted(text, fields.get(column).name(), rows.highlights())
                        : cell(rows.get(column)))
                .toList();
    }

    private static String highlighted(String text, String field, List<Highlight> highlights) {
        StringBuilder cell = new StringBuilder();
        int done = 0;
        for (Highlight highlight : highlights) {
            if (highlight.field().equals(field)) {
                cell.append(TerminalText.harmless(text.substring(done, highlight.start())));
                cell.append(TerminalText.highlighted(text.substring(highlight.start(), highlight.end())));
                done = highlight.end();
            }
        }
        return cell + TerminalText.harmless(text.substring(done));
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream().map(TableOutput::cell).collect(Collectors.joining(", ", "[", "]"));
        }
        return value == null ? "NULL" : TerminalText.harmless(ValueText.of(value));
    }
}
