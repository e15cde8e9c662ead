package dev.weft.mediator.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** RFC 4180 with line feeds. NULL is an empty field and the empty string is {@code ""}. */
public final class CsvOutput {
    private CsvOutput() {}

    /** Writes all rows. For a spreadsheet, text that looks like a formula is {@linkplain Formulas disarmed}. */
    public static void write(Rows rows, boolean forSpreadsheet, OutputStream out) throws IOException {
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(new OutputStreamWriter(out, UTF_8));
        UnaryOperator<String> written = forSpreadsheet ? Formulas::disarmed : UnaryOperator.identity();
        @Nullable String[] line = new String[rows.fields().size()];
        try {
            csv.writeRecord(rows.fields().stream().map(Field::name).map(written).toList());
            while (rows.next()) {
                for (int column = 0; column < line.length; column++) {
                    Object value = rows.get(column);
                    line[column] = value == null ? null : written.apply(ValueText.of(value));
                }
                csv.writeRecord(line);
            }
            csv.flush();
        } catch (UncheckedIOException e) {
            throw e.getCause() == null ? new IOException(e) : e.getCause();
        }
    }
}
