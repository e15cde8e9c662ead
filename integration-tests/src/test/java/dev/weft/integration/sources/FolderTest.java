package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class FolderTest extends Lake {
    @Test
    void namesTablesByTheirFolders() throws IOException {
        write("sales/eu/orders.csv", "id\n1\n");
        write("sales/orders.csv", "id\n2\n");
        write("orders.csv", "id\n3\n");

        assertThat(analyst.tables()).containsExactly("lake.orders", "lake.sales.orders", "lake.sales.eu.orders");
        assertThat(analyst.rows("SELECT orders.id FROM lake.sales.eu.orders")).containsExactly("1");
        assertThat(all("\"sales.eu\".orders")).containsExactly("1");

        configure("exclude: [sales]");
        assertThat(analyst.tables()).containsExactly("lake.orders");
        configure("exclude: [sales/eu, sales/orders.csv]");
        assertThat(analyst.tables()).containsExactly("lake.orders");
    }

    @Test
    void renamesAllThatShareANameAndKeepsTheirColumnsHidden() throws IOException {
        configure("exclude: [staff.salary]");
        write("staff.csv", "id,salary\n1,9\n");
        write("staff.json", "[{\"id\": 2, \"salary\": 9}]");
        write("a.b.csv", "id\n3\n");
        write("a/b.csv", "id\n4\n");

        assertThat(notesOnTables()).contains("lake.staff.csv, lake.staff.json");
        assertThat(all("staff.csv")).containsExactly("1");
        assertThat(all("staff.json")).containsExactly("2");
        assertThat(all("\"./a/b.csv\"")).containsExactly("4");
        assertThatThrownBy(() -> all("staff")).hasMessageContaining("There is no table");
    }

    @Test
    void passesOverWhatIsNoTableAndSaysSo() throws IOException {
        for (String name : List.of(
                "good.csv",
                ".hidden.csv",
                "~$good.xlsx",
                ".git/x.csv",
                "notes.pdf",
                "broken.xlsx",
                "broken2.parquet",
                "broken3.csv.gz",
                "d/_delta_log/0.json")) {
            write(name, "id\n1\n");
        }
        Files.createSymbolicLink(lake.resolve("loop"), lake);
        Files.createSymbolicLink(lake.resolve("up"), lake.getParent());
        Files.createSymbolicLink(lake.resolve("self.csv"), lake.resolve("self.csv"));

        assertThat(analyst.tables())
                .containsExactly("lake.broken", "lake.broken2", "lake.broken3", "lake.good", "lake.self");
        assertThat(notesOnTables()).contains("notes.pdf", "loop", "Delta").doesNotContain("hidden", "~$");
        assertThat(all("good")).containsExactly("1");
        for (String table : List.of("broken", "broken2", "broken3", "self")) {
            assertThatThrownBy(() -> all(table))
                    .hasMessageContainingAll("Cannot read", lake.resolve(table).toString());
        }
    }

    @Test
    void neverReadsTheWorkspacesOwnFiles() throws IOException {
        write("t.csv", "id\n1\n");
        analyst.rows("CREATE VIEW v AS SELECT * FROM lake.t");
        all("t");
        Files.createSymbolicLink(lake.resolve("log.jsonl"), workspace.resolve(".weft/activity.jsonl"));
        Files.createSymbolicLink(lake.resolve("inside"), workspace.resolve(".weft"));
        analyst.add("here", workspace.toString());

        assertThat(analyst.tables()).containsExactly("lake.t");
        for (String own : List.of(
                workspace + "/.weft",
                workspace + "/.weft/*.jsonl",
                lake + "/log.jsonl",
                workspace + "/history.db",
                "jdbc:sqlite:" + workspace + "/history.db")) {
            assertThatThrownBy(() -> analyst.add("own", own)).hasMessageContaining("the workspace's own");
        }
    }

    @Test
    void joinsPartsByNameWithTypesFromAll() throws IOException {
        write("t/part-0.csv", "id,price,zip,day,late\n1,2,10001,25/01/2024,\n");
        write("t/part-1.csv", "day,ID,zip,price,late,extra\n01/02/2024,2,00501,1.75,7,x\n");
        write("t/part-2.csv", "");
        write("t/_SUCCESS", "");

        assertThat(columns("t"))
                .containsExactly(
                        "id bigint", "price decimal(21,2)", "zip text", "day date", "late bigint", "extra text");
        assertThat(all("t")).containsExactly("1|2|10001|2024-01-25|null|null", "2|1.75|00501|2024-02-01|7|x");
        assertThat(notesOn("t")).contains("extra is NULL for the parts that lack it: t/part-0.csv");

        write("t/part-3.csv", "name,town\nAda,Bern\n");
        assertThatThrownBy(() -> all("t")).hasMessageContainingAll("part-3.csv", "does not fit");
        configure("exclude: [part-3.csv]");
        assertThat(all("t")).hasSize(2);
    }

    @Test
    void readsEachPartInItsOwnNotation() throws IOException {
        write("t/part-0.csv", "id;n\n1;1,5\n");
        write("t/part-1.csv", "id;n\n2;1.234\n");
        write("t/part-2.jsonl", "{\"id\": 3, \"n\": 1.234}");

        assertThat(all("t")).containsExactly("1|1.5", "2|1234", "3|1.234");
    }

    @Test
    void makesOneTableOfAGlob() throws IOException {
        write("sales-2023.csv", "id\n1\n");
        write("old/sales-2022.csv", "id\n2\n");
        write("other.csv", "id\n3\n");
        analyst.add("flat", lake + "/sales-*.csv");
        analyst.add("deep", lake + "/**/sales-*.csv");
        assertThat(analyst.rows("SELECT id FROM flat.sales")).containsExactly("1");
        assertThat(analyst.rows("SELECT id FROM deep.sales")).containsExactly("2", "1");

        configure("options: {parts: {recent: 'sales-*.csv', old: old}}");
        write("sales-2024.csv", "id\n4\n");
        assertThat(analyst.tables()).containsExactly("lake.old", "lake.other", "lake.recent");
        assertThat(all("recent")).containsExactly("1", "4");
    }

    @Test
    void takesColumnsFromTheNamesOfPartitions() throws Exception {
        write("c/year=2023/town=New%20York/a.csv", "id\n1\n");
        write("c/year=2024/town=__HIVE_DEFAULT_PARTITION__/a.csv", "id\n2\n");
        writeParquet("p/year=2023/a.parquet", "SELECT 1 AS id");
        writeParquet("p/year=2024/a.parquet", "SELECT 'x' AS s, 2.5 AS id");

        assertThat(all("c")).containsExactly("1|2023|New York", "2|2024|null");
        assertThat(analyst.rows("SELECT year FROM lake.c")).containsExactly("2023", "2024");
        assertThat(all("p")).containsExactly("1|null|2023", "2.5|x|2024");
    }
}
