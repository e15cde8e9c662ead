package dev.weft.adapters.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.CollectedRows;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSourceTest {
    private static final TableName TABLE = TableName.of("lake", "t");

    @TempDir
    Path folder;

    @TempDir
    Path cache;

    private Source open(Map<String, Object> options) {
        return SourceProvider.of(folder.toString())
                .open(new SourceConfig("lake", folder.toString(), null, Selection.ALL, options, cache));
    }

    private void write(String text) throws IOException {
        Files.writeString(folder.resolve("t.csv"), text);
    }

    /** The column names, then the rows. */
    private String read() {
        Source source = open(Map.of());
        return source.describe(TABLE, new Cancellation()).columnNames() + " "
                + CollectedRows.of(source, CollectedRows.scan(source, TABLE));
    }

    private String read(String text) throws IOException {
        write(text);
        return read();
    }

    @Test
    void readsTheRestOfAFolderBesideABrokenFile() throws IOException {
        Files.writeString(folder.resolve("good.csv"), "a\n1\n");

        assertThatThrownBy(() -> read("a,b\n1,\"x\n")).hasMessageContainingAll("t.csv", "line 2");
        assertThat(open(Map.of()).tables(new Cancellation())).hasSize(2);
        assertThat(open(Map.of())
                        .describe(TableName.of("lake", "good"), new Cancellation())
                        .rowEstimate())
                .hasValue(1);
    }

    @Test
    void remembersTheLayoutUntilTheFileChanges() throws IOException {
        read("a\n1\n");
        Path entry;
        try (Stream<Path> entries = Files.list(cache)) {
            entry = entries.findFirst().orElseThrow();
        }
        Files.writeString(entry, Files.readString(entry).replace("\"name\":\"a\"", "\"name\":\"kept\""));
        assertThat(read()).isEqualTo("[kept] [[1]]");

        Files.write(entry, "{\"key".getBytes(UTF_8));
        assertThat(read()).isEqualTo("[a] [[1]]");
        assertThat(read("b\n2\n")).isEqualTo("[b] [[2]]");
    }

    @Test
    void refusesAPlanThatTheFileHasOutgrown() throws IOException {
        write("a\n1\n");
        Source source = open(Map.of());
        RelNode plan = CollectedRows.scan(source, TABLE);
        write("z,a\nx,2\n");
        assertThat(CollectedRows.of(source, plan)).containsExactly(List.of(2L));

        write("a\n2.5\n");
        assertThatThrownBy(() -> CollectedRows.of(source, plan))
                .isInstanceOfSatisfying(
                        WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SCHEMA_CHANGED));
    }
}
