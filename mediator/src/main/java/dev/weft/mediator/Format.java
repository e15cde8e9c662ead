package dev.weft.mediator;

import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.output.CsvOutput;
import dev.weft.mediator.output.JsonOutput;
import dev.weft.mediator.output.TableOutput;
import dev.weft.mediator.output.TerminalText;
import dev.weft.mediator.output.ValueText;
import java.io.IOException;
import java.io.OutputStream;

/** The ways to write a result as UTF-8 text. Each streams, and leaves the ending out if the rows fail midway. */
public enum Format {
    /** Aligned columns, for a terminal. */
    TABLE,
    /** A header line, then the rows. NULL is an empty field and the empty string is {@code ""}. */
    CSV,
    /** One array of objects. A row that has highlights lists them as one more member. */
    JSON;

    /** Writes all rows and flushes. It closes neither the result nor the stream. */
    public void write(Result result, OutputStream out) throws IOException {
        write(result, Screen.NONE, out);
    }

    /** The same, with a table that suits a screen. */
    public void write(Result result, Screen screen, OutputStream out) throws IOException {
        switch (this) {
            case TABLE -> {
                if (result.isLines()) {
                    TableOutput.writeLines(result, out);
                } else if (result.hasQuality()) {
                    TableOutput.writeMarked(result.marked(), screen.inColour(), screen.width(), out);
                } else {
                    TableOutput.write(result, screen.inColour(), screen.width(), out);
                }
            }
            case CSV -> CsvOutput.write(result.spelledOut(), result.isForSpreadsheet(), out);
            case JSON -> JsonOutput.writeObjects(result.spelledOut(), out);
        }
    }

    /** A value of a result as text, as CSV has it. */
    public static String text(Object value) {
        return ValueText.of(value);
    }

    /** A number of things as Weft's notes have it, as in {@code 1 row} and {@code 2 rows}. */
    public static String count(long count, String thing) {
        return Plurals.count(count, thing);
    }

    /** The text as a table shows it, with an escape for each character that a terminal would act on. */
    public static String harmless(String text) {
        return TerminalText.harmless(text);
    }

    /** Writes one JSON object of {@code columns}, {@code rows} and {@code notes}, with values as in {@link #JSON}. */
    public static void writeDocument(Result result, OutputStream out) throws IOException {
        JsonOutput.writeDocument(result.spelledOut(), result.notes(), out);
    }
}
