package dev.weft.adapters.files;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.grid.GridRow;
import dev.weft.adapters.files.grid.GridRows;
import dev.weft.adapters.files.text.TextFormat;
import dev.weft.adapters.files.xlsx.SheetFormat;
import dev.weft.adapters.source.LineReader;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.SourceConfig;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads lines with the parsers that read tables. */
public final class FileLines implements LineReader {
    private static final byte[] ZIP = {'P', 'K', 3, 4};

    @Override
    public void read(Path path, Cancellation cancellation, Consumer<Line> lines) {
        TableFile file = TableFile.alone(path);
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw file.unreadable("it is a folder or a pipe. Name a file.");
        }
        if (isWorkbook(file)) {
            SheetFormat.eachSheet(file, cancellation, (sheet, rows) -> pass(sheet, rows, cancellation, lines));
            return;
        }
        // Apostrophes around a cell are part of what was typed.
        Map<String, Object> options = Map.of("quote", "\"");
        SourceConfig config = new SourceConfig("", path.toString(), null, Selection.ALL, options, path);
        try (GridRows rows = new TextFormat(config).lines(file)) {
            pass("", rows, cancellation, lines);
        }
    }

    private static boolean isWorkbook(TableFile file) {
        try (InputStream bytes = file.open()) {
            return Arrays.equals(bytes.readNBytes(ZIP.length), ZIP);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static void pass(String sheet, GridRows rows, Cancellation cancellation, Consumer<Line> lines) {
        for (GridRow row = rows.next(); row != null; row = rows.next()) {
            cancellation.check();
            if (row.extent() > 0) {
                lines.accept(new Line(
                        sheet,
                        row.line(),
                        IntStream.range(0, row.size()).mapToObj(row::cell).toList(),
                        IntStream.range(0, row.size())
                                .filter(row::isExact)
                                .boxed()
                                .collect(Collectors.toSet())));
            }
        }
    }
}
