package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A table that is large enough to be copied into the cache. */
class LargeFilesTest extends Lake {
    private static final int ROWS = 50_000;
    private static final String FIRST = "SELECT * FROM lake.t LIMIT 3";

    private Path writeLarge(String word) throws IOException {
        StringBuilder text = new StringBuilder("id,word,price,at,mostly,secret\n");
        for (int id = 0; id < ROWS; id++) {
            text.append(id + "," + word + "," + (id % 2 == 0 ? "1.5" : "2") + ",2024-03-31T01:30:00+01:00,"
                    + (id == 1 ? "oops" : "7") + ",hush\n");
        }
        return write("t.csv", text.toString());
    }

    private List<Path> copies() throws IOException {
        try (Stream<Path> files = Files.walk(workspace)) {
            return files.filter(file -> file.toString().endsWith(".parquet")).toList();
        }
    }

    @Test
    void answersFromTheCopyAsFromTheFile() throws IOException {
        writeLarge("old");
        configure("options: {copy: false}");
        List<String> parsed = analyst.rows(FIRST);
        assertThat(copies()).isEmpty();

        configure("");
        assertThat(analyst.rows(FIRST)).isEqualTo(parsed);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copies().get(0))))
                .isEqualTo("rw-------");
        assertThatThrownBy(() -> analyst.rows("SELECT sum(mostly) FROM lake.t")).hasMessageContaining("oops");
        assertThat(analyst.rows("SELECT count(*) FROM lake.t a JOIN lake.t b ON a.id = b.id + 1"))
                .containsExactly("49999");

        Files.write(copies().get(0), new byte[10]);
        assertThat(analyst.rows(FIRST)).isEqualTo(parsed);
    }

    @Test
    void neverGivesAnOldAnswerNorKeepsAnOldCopy() throws IOException {
        FileTime time = Files.getLastModifiedTime(writeLarge("old"));
        assertThat(analyst.rows("SELECT DISTINCT word FROM lake.t")).containsExactly("old");
        Files.setLastModifiedTime(writeLarge("new"), time);
        assertThat(analyst.rows("SELECT DISTINCT word FROM lake.t")).containsExactly("new");
        assertThat(copies()).hasSize(1);

        configure("exclude: [t.secret]");
        analyst.rows(FIRST);
        assertThat(copies()).hasSize(1);
        assertThat(Files.readString(copies().get(0), StandardCharsets.ISO_8859_1))
                .contains("new")
                .doesNotContain("hush");

        Files.delete(lake.resolve("t.csv"));
        assertThat(analyst.tables()).isEmpty();
        assertThat(copies()).isEmpty();
    }

    @Test
    void answersWhenNoCopyCanBeWritten() throws IOException {
        writeLarge("old");
        notesOn("t");
        try (Stream<Path> stores = Files.list(workspace.resolve(".weft/cache/sources/lake"))) {
            Files.createFile(stores.findFirst().orElseThrow().resolve("copies"));
        }

        assertThat(analyst.rows("SELECT count(*) FROM lake.t")).containsExactly("50000");
        assertThat(copies()).isEmpty();
    }

    @Test
    void sendsItsKeysOnAfterItsFilters() throws Exception {
        writeLarge("old");
        TestTable other = new TestTable(
                "other",
                List.of("id bigint"),
                IntStream.range(0, 20_000).mapToObj(String::valueOf).toList());
        analyst.add("db", Store.SQLITE.load(workspace, List.of(other)).location());
        String query = "SELECT o.id FROM lake.t JOIN db.other o ON o.id = t.id WHERE t.mostly = 'oops'";

        assertThat(analyst.rows(query)).containsExactly("1");
        assertThat(analyst.fetchedFrom("db", query)).isOne();
        assertThat(analyst.rows("EXPLAIN " + query).toString())
                .contains("sent to lake", "by DuckDB itself", "waits for the join keys");
    }
}
