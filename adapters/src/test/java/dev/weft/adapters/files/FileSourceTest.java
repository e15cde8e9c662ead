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
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n1,\"Doe, J\"\n2,\n",
                "id,name\r\n1,\"Doe, J\"\r\n2,",
                "id,name\r1,\"Doe, J\"\r2,\r",
                "\uFEFFid;name\n1;Doe, J\n2;\n",
                "id\tname\n1\tDoe, J\n2\n",
                "id|name|\n1|Doe, J|\n2||\n",
                "\"id\";\"name\"\n\"1\";\"Doe, J\"\n\"2\";\"\"\n",
                "\n id , name \n\n1,\"Doe, J\",,\n,\n2,\n\n\n"
            })
    void readsLikeTheCleanFile(String text) throws IOException {
        assertThat(read(text)).isEqualTo("[id, name] [[1, Doe, J], [2, null]]");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,0", "UTF-8,20000", "windows-1252,0", "windows-1252,20000", "UTF-16,0", "x-UTF-16LE-BOM,0"})
    void decodesWhereverTheFirstAccentLies(String encoding, int plainRows) throws IOException {
        String text = "id,name\n" + "1,the rest of the things that they said\n".repeat(plainRows) + "2,Muñoz €\n";
        Files.write(folder.resolve("t.csv"), text.getBytes(Charset.forName(encoding)));

        assertThat(read()).startsWith("[id, name]").endsWith("[2, Muñoz €]]");
    }

    @Test
    void tellsNullFromEmptyText() throws IOException {
        assertThat(read("a,b\n1,\"\"\n2,\n3,\"x\n\"\"y\"\"\"\n")).isEqualTo("[a, b] [[1, ], [2, null], [3, x\n\"y\"]]");
        assertThat(read("a\nx\n\n\"\"\n\n")).isEqualTo("[a] [[x], [null], []]");
    }

    @Test
    void settlesWhetherTheFirstRowHoldsNames() throws IOException {
        assertThat(read("1,Ada\n2,Bo\n")).isEqualTo("[column1, column2] [[1, Ada], [2, Bo]]");
        assertThat(read("land,2022,2023\nNO,5,6\n")).isEqualTo("[land, 2022, 2023] [[NO, 5, 6]]");
        assertThat(read(",a,a,a_2\n0,1,2,3\n")).isEqualTo("[column1, a, a_3, a_2] [[0, 1, 2, 3]]");
        assertThat(read("a,b\n")).isEqualTo("[a, b] []");
        assertThat(open(Map.of("header", false))
                        .describe(TABLE, new Cancellation())
                        .columnNames())
                .containsExactly("column1", "column2");
    }

    @Test
    void keepsARowThatIsOnlyCalledTotal() throws IOException {
        assertThat(read("firm,staff\nShell,9\nTotal,8\n")).isEqualTo("[firm, staff] [[Shell, 9], [Total, 8]]");
    }

    @Test
    void keepsAmbiguousNumbersAsText() throws IOException {
        write("item;price\na;1.250\nb;980\n");

        assertThat(open(Map.of())
                        .describe(TABLE, new Cancellation())
                        .columns()
                        .get(1)
                        .type())
                .hasToString("text");
        assertThat(open(Map.of()).describe(TABLE, new Cancellation()).notes())
                .anyMatch(note -> note.startsWith("price stays text"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b/1,2/3,4,5/6,7          | line 3 has 3 fields
            a,b/1,"x/2,y/3,z           | line 2 opens a quote
            a,b/1,x/2,"y"z/3,w         | line 3 has a field that goes on
            Sales, 2024/a;b;c/1;2;3    | line 2 has 3 fields
            Sales,,/,,/a,b,c/1,2,3     | line 1 looks like a title
            a,b/1,2//Source: our books | line 4 looks like a note
            a,b/x,1.1/y,2.2/Total,3.3  | line 4 is a total
            sep=;/a;b;c/1;2;3          | line 1 is a hint
            /                          | it is empty
            """)
    void namesTheFileAndLineOfWhatIsBroken(String lines, String message) throws IOException {
        Files.writeString(folder.resolve("good.csv"), "a\n1\n");

        assertThatThrownBy(() -> read(lines.replace('/', '\n'))).hasMessageContainingAll("t.csv", message);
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
