package dev.weft.adapters.files.text;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.CollectedRows;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import dev.weft.adapters.source.TableSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A delimited file as a source reads it. */
record ReadFile(TableSchema schema, List<List<Object>> rows) {
    private static final TableName TABLE = TableName.of("lake", "t");

    static ReadFile of(String text) {
        return of(text, Map.of());
    }

    static ReadFile of(String text, Map<String, Object> options) {
        return of(text.getBytes(StandardCharsets.UTF_8), options, Selection.ALL);
    }

    static ReadFile of(byte[] bytes, Map<String, Object> options, Selection selection) {
        try {
            Path folder = Files.createTempDirectory("weft-text");
            String file = Files.write(folder.resolve("t.csv"), bytes).toString();
            try (Source source = SourceProvider.of(file)
                    .open(new SourceConfig("lake", file, null, selection, options, folder.resolve("cache")))) {
                source.check();
                return new ReadFile(
                        source.describe(TABLE, new Cancellation()),
                        CollectedRows.of(source, CollectedRows.scan(source, TABLE)));
            } finally {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of lines that are written with {@code ~} between them. */
    static ReadFile ofLines(String lines) {
        return of(lines.replace('~', '\n'));
    }

    /** The column names, then the rows. */
    String table() {
        return schema.columnNames() + " " + rows;
    }

    String notes() {
        return String.join("\n", schema.notes());
    }
}
