package dev.weft.adapters.files.text;

import com.google.common.io.CharSource;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.weft.adapters.files.format.TableFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.Objects;

/** The rows of a delimited file, blank ones too. Broken quoting fails with its line. */
final class CsvRows implements AutoCloseable {
    private static final int LONGEST_FIELD = 16 * 1024 * 1024;

    /** Put after the file as a row of its own. The parser ends an unclosed quote in silence, and swallows this. */
    private static final String END = "\uFFFF";

    private final TableFile file;
    private final CsvRow row = new CsvRow();
    private final CsvReader<CsvRow> reader;
    private final Iterator<CsvRow> rows;

    CsvRows(TableFile file, Charset encoding, char delimiter) {
        this.file = file;
        CharSource text = new CharSource() {
            @Override
            public Reader openStream() throws IOException {
                return new InputStreamReader(file.open(), encoding.newDecoder());
            }
        };
        try {
            BufferedReader characters =
                    CharSource.concat(text, CharSource.wrap("\n" + END)).openBufferedStream();
            skipByteOrderMark(characters);
            reader = CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .skipEmptyLines(false)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .maxBufferSize(LONGEST_FIELD)
                    .build(row, characters);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        rows = reader.iterator();
    }

    private static void skipByteOrderMark(BufferedReader characters) throws IOException {
        try {
            characters.mark(1);
            if (characters.read() != '\uFEFF') {
                characters.reset();
            }
        } catch (IOException e) {
            characters.close();
            throw e;
        }
    }

    /** The current row. It is the same object throughout. */
    CsvRow row() {
        return row;
    }

    /** Moves on. Not to be called again once it has returned false. */
    boolean next() {
        try {
            rows.next();
        } catch (UncheckedIOException e) {
            throw file.unreadable(Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw file.unreadable(
                    row.line(),
                    "has a field that goes on after its closing quote, or for more than 16 million characters."
                            + " Put the whole field in quotes, and write a quote inside it as \"\".");
        }
        String last = row.isQuoted(row.size() - 1) || row.size() == 1 ? row.field(row.size() - 1) : "";
        if (last.endsWith("\n" + END)) {
            throw file.unreadable(row.line(), "opens a quote that is never closed. Close it, or remove it.");
        }
        return !last.equals(END);
    }

    /** Moves to the next row that holds anything. */
    boolean nextFilled() {
        while (next()) {
            if (!row.isBlankFrom(0)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
