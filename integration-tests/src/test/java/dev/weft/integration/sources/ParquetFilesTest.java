package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ParquetFilesTest extends Lake {
    private static final String ALL_TYPES = """
            SELECT 1::TINYINT a, 4294967295::UINTEGER b, 18446744073709551615::UBIGINT c, 1.5::FLOAT d, 1.50::DECIMAL(30,2) e,
              '\\x01'::BLOB::VARCHAR f, TIME '10:30:00' g, TIMESTAMP_NS '2024-02-29 10:30:00.123456' h,
              TIMESTAMPTZ_NS '2024-02-29 10:30:00+01' i, '00000000-0000-0000-0000-000000000001'::UUID j, [1, NULL] k,
              {'x': 1, 'a, "b" (c': {'y': ['z']}} l, [{'n': 1}] m, MAP {'k': 1} n, [[1]] o, '{"a": 1}'::JSON p
            """;

    @Test
    void readsTheUsualTypesAlikeInPlaceAndThroughALink() throws Exception {
        writeParquet("t [1].parquet", ALL_TYPES);
        Path outside = Files.copy(lake.resolve("t [1].parquet"), workspace.resolve("outside.parquet"));
        Files.createSymbolicLink(lake.resolve("linked.parquet"), outside);

        assertThat(columns("\"t [1]\""))
                .containsExactly(
                        "a smallint",
                        "b bigint",
                        "c decimal(20,0)",
                        "d real",
                        "e decimal(30,2)",
                        "f text",
                        "g time",
                        "h timestamp",
                        "i timestamptz",
                        "j text",
                        "k integer[]",
                        "l.x integer",
                        "l.a, \"b\" (c.y text[]",
                        "m json",
                        "n json",
                        "o json",
                        "p json");
        assertThat(all("\"t [1]\""))
                .isEqualTo(all("linked"))
                .containsExactly(
                        "1|4294967295|18446744073709551615|1.5|1.50|\\x01|10:30|2024-02-29T10:30:00.123456|2024-02-29T09:30:00Z"
                                + "|00000000-0000-0000-0000-000000000001|[1, null]|1|[z]|[{\"n\":1}]|{\"k\":1}|[[1]]|{\"a\": 1}");
        assertThat(analyst.rows("EXPLAIN ANALYZE SELECT a FROM lake.\"t [1]\"").toString())
                .contains("by DuckDB itself");
    }

    @Test
    void hidesExcludedFields() throws Exception {
        configure("exclude: ['*.secret']");
        writeParquet("t.parquet", "SELECT 1 secret, {'secret': 2, 'n': 3} o, [{'secret': 4}] list");

        assertThat(all("t")).containsExactly("3");
        assertThat(notesOn("t")).contains("list is left out whole");
    }

    @Test
    void settlesPartsWhoseTypesDiffer() throws Exception {
        writeParquet("t.parquet/a.parquet", "SELECT 1::BIGINT n, DATE '2024-01-01' d, [1] list");
        writeParquet("t.parquet/b.parquet", "SELECT 2.5::DOUBLE n, TIMESTAMP '2024-01-02 03:00' d, [1.5] list");

        assertThat(all("t")).containsExactly("1.0|2024-01-01T00:00|[1]", "2.5|2024-01-02T03:00|[1.5]");

        writeParquet("t.parquet/c.parquet", "SELECT 3 n, DATE '2024-01-01' d, 'x' list");
        assertThatThrownBy(() -> all("t")).hasMessageContainingAll("does not fit", "c.parquet");
    }

    @Test
    void seesAChangeThatKeepsSizeAndTimeAndASourceAddedLater() throws Exception {
        writeParquet("t.parquet", "SELECT 1 n");
        assertThat(all("t")).containsExactly("1");

        Path file = lake.resolve("t.parquet");
        FileTime time = Files.getLastModifiedTime(file);
        writeParquet("../later/u.parquet", "SELECT 2 n");
        Files.write(file, Files.readAllBytes(lake.resolveSibling("later/u.parquet")));
        Files.setLastModifiedTime(file, time);
        assertThat(all("t")).containsExactly("2");

        analyst.add("later", lake.resolveSibling("later/u.parquet").toString());
        assertThat(analyst.rows("EXPLAIN ANALYZE SELECT n FROM later.u").toString())
                .contains("by DuckDB itself");
    }

    @Test
    void namesAFileThatIsDamagedInside() throws Exception {
        writeParquet("t.parquet", "SELECT i FROM range(1000) r(i)");
        byte[] bytes = Files.readAllBytes(lake.resolve("t.parquet"));
        Arrays.fill(bytes, 4, 200, (byte) 0xff);
        Files.write(lake.resolve("t.parquet"), bytes);

        assertThatThrownBy(() -> all("t")).hasMessageContaining("lake.t");
    }
}
