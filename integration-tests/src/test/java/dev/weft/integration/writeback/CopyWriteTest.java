package dev.weft.integration.writeback;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.sources.Analyst;
import dev.weft.mediator.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyWriteTest {
    @TempDir
    Path folder;

    private Path data;
    private Path copies;

    @BeforeEach
    void makeFolders() throws IOException {
        data = Files.createDirectory(folder.resolve("data"));
        copies = folder.resolve("corrected/s");
    }

    private static List<String> copy(Bench bench) {
        return Bench.column(bench.writeBacks().copy("s", Optional.empty()), "state");
    }

    @Test
    void changesOnlyTheCorrectedFieldsOfDelimitedText() throws IOException {
        String text = String.join(
                "\r\n",
                "\uFEFFExport",
                "",
                "id;name;price;day;ssn",
                "1;\"Zoë\";1,50;31.01.2024;s1",
                "2;\"two\nlines\";2,25;13.02.2024;s2",
                "",
                "3;Cy",
                "4;Di;4,00;14.02.2024;s4");
        Files.writeString(data.resolve("t.csv"), text, UTF_16LE);
        Files.writeString(data.resolve("twins.csv"), "a,b\n" + "x,y\n".repeat(10_000));
        try (Bench bench = new Bench(folder, data.toString(), "t.ssn")) {
            bench.correct("t", "1", "price", "9.75");
            bench.correct("t", "1", "day", "2024-03-04");
            bench.correct("t", "2", "name", null);
            bench.correct("t", "3", "day", "2024-05-06");
            bench.correct("t", "4", "name", "a;\"b\"");
            bench.correct("twins", bench.rowOf("SELECT a FROM s.twins").replaceFirst("#.*", "#9999"), "b", "z");

            assertThat(copy(bench)).hasSize(6).containsOnly("copied");
            assertThat(Files.readString(copies.resolve("t.csv"), UTF_16LE))
                    .isEqualTo(text.replace("1,50;31.01.2024", "9,75;04.03.2024")
                            .replace("\"two\nlines\"", "")
                            .replace("3;Cy", "3;Cy;;2024-05-06")
                            .replace("Di", "\"a;\"\"b\"\"\""));
            assertThat(Files.readString(copies.resolve("twins.csv")))
                    .isEqualTo("a,b\n" + "x,y\n".repeat(9998) + "x,z\nx,y\n");
            assertThat(Files.readString(data.resolve("t.csv"), UTF_16LE)).isEqualTo(text);
        }
    }

    @Test
    void theCopyOfPlainAsciiIsUtf8() throws IOException {
        String text = "id,name\n1,the rest of the things that they said\n2,Lodz\n";
        Files.writeString(data.resolve("t.csv"), text);
        try (Bench bench = new Bench(folder, data.toString())) {
            bench.correct("t", "2", "name", "Łódź");
            copy(bench);
            assertThat(Files.readString(copies.resolve("t.csv"))).isEqualTo(text.replace("Lodz", "Łódź"));
        }
    }

    @Test
    void keepsThePaddingByWhichADialectIsKnown() throws IOException {
        Files.writeString(data.resolve("t.csv"), "id, name, town\n1, Ann, Bern\n2, Bob, Chur\n");
        try (Bench bench = new Bench(folder, data.toString())) {
            bench.correct("t", "1", "name", "A, B");
            bench.correct("t", "2", "town", "Biel");
            copy(bench);
            assertThat(copies.resolve("t.csv")).hasContent("id, name, town\n1, \"A, B\", Bern\n2, Bob, Biel\n");
        }
    }

    @Test
    void changesOnlyTheCorrectedValuesOfJson() throws IOException {
        String text = "\uFEFF" + """
                {"note": "ü", "rows": [
                  {"id": 1, "n": 1.50 , "zip": "12", "home": {"town": "Bärn"}, "ok": true, "tags": ["a"]},
                  {"id": 2, "n": 2, "home": null},
                  {"id": 3,"n":3}]}
                """;
        Files.writeString(data.resolve("t.json"), text);
        try (Bench bench = new Bench(folder, data.toString())) {
            bench.correct("t", "1", "n", "1.25");
            bench.correct("t", "1", "zip", "13");
            bench.correct("t", "1", "\"home.town\"", "Zür\"ich");
            bench.correct("t", "1", "ok", "false");
            bench.correct("t", "2", "\"home.town\"", "Chur");
            bench.correct("t", "3", "n", null);
            bench.correct("t", "3", "\"home.town\"", "Biel");

            assertThat(copy(bench)).hasSize(7).containsOnly("copied");
            assertThat(Files.readString(copies.resolve("t.json"))).isEqualTo("\uFEFF" + """
                    {"note": "ü", "rows": [
                      {"id": 1, "n": 1.25 , "zip": "13", "home": {"town": "Zür\\"ich"}, "ok": false, "tags": ["a"]},
                      {"id": 2, "n": 2, "home": {"town":"Chur"}},
                      {"id": 3,"n":null, "home": {"town":"Biel"}}]}
                    """);
        }
    }

    @Test
    void copiesParquetAndWorkbooksWithTheirExcludedColumns() throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute(
                    "COPY (SELECT i::int AS id, i::int AS n, CASE WHEN i < 3 THEN {'town': 'x', 'no': i} END AS home,"
                            + " DATE '2024-01-01' AS day, 's' || i AS ssn FROM range(1, 5) r (i)) TO '"
                            + data.resolve("p.parquet") + "'");
        }
        try (Bench bench = new Bench(folder, data.toString(), "*.ssn")) {
            String rows =
                    "SELECT * FROM (VALUES (1, 1, 'x', DATE '2024-01-01', 's1'), (2, 2, NULL, DATE '2024-01-02', 's2'),"
                            + " (3, 3, 'z', DATE '2024-01-03', 's3')) v (id, n, town, day, ssn)";
            bench.weft.export(
                    bench.weft.sql(rows, new Cancellation()),
                    data.resolve("x.xlsx"),
                    FileFormat.XLSX,
                    new Cancellation());
            for (String table : List.of("p", "x")) {
                bench.correct(table, "1", "n", "1.25");
                bench.correct(table, "2", table.equals("p") ? "\"home.town\"" : "town", " =a<'b_x0041_");
                bench.correct(table, "2", "day", "2025-12-31");
                bench.correct(table, "3", table.equals("p") ? "\"home.town\"" : "town", table.equals("p") ? "y" : null);
            }

            assertThat(copy(bench)).hasSize(8).containsOnly("copied");
            List<String> steps = bench.steps();
            copy(bench);
            assertThat(bench.steps()).isEqualTo(steps);
            bench.weft.add("c", copies.toString(), new Cancellation()).close();
            for (String columns : List.of(
                    "id, n * 1.0::float, \"home.town\", \"home.no\", day FROM $.p",
                    "id, n * 1.0::float, town, day FROM $.x")) {
                assertThat(bench.sql("SELECT " + columns.replace("$", "c") + " ORDER BY id"))
                        .isEqualTo(bench.sql("SELECT " + columns.replace("$", "s") + " ORDER BY id"));
            }
            assertThat(bench.sql("SELECT max(p.ssn), max(x.ssn) FROM c.p, c.x")).containsExactly("s4|s3");
        }
    }

    @Test
    void putsNoCopyIntoASourceOrOverAnEditedFile() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "id,name\n1,a\n2,b\n");
        try (Bench bench = new Bench(folder, folder.toString())) {
            bench.correct("t", "1", "name", "x");
            copy(bench);
            bench.correct("t", "2", "name", "y");
            copy(bench);
            Path copy = folder.resolve(".corrected/s/t.csv");
            assertThat(copy).hasContent("id,name\n1,x\n2,y\n");
            assertThat(Analyst.lines(bench.weft.tables(new Cancellation()))).hasSize(1);

            assertThatThrownBy(() -> bench.writeBacks().copy("s", Optional.of(folder)))
                    .hasMessageContaining("where a source reads");
            Files.writeString(copy, "edited");
            assertThatThrownBy(() -> copy(bench)).hasMessageContaining("so it is kept");
            assertThat(copy).hasContent("edited");
        }
    }
}
