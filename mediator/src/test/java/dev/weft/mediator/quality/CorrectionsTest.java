package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Lake;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorrectionsTest {

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void open(@TempDir Path folder) {
        lake = new Lake(folder);
    }

    private static String correct(String table, Object row, String column, String value) {
        return lake.weft
                .correct("lake." + table, row.toString(), column, value, new Cancellation())
                .notes()
                .get(0);
    }

    private static List<String> states(String table) {
        return lake.weft.corrections(Optional.of("lake." + table), new Cancellation()).toList().stream()
                .map(row -> row.get(5) + (row.get(6) == null ? "" : ": " + row.get(6)))
                .toList();
    }

    private static List<List<Object>> raw(String query) {
        return lake.sql(query, SqlOptions.DEFAULT.withRaw(true));
    }

    @Test
    void aCorrectionServesEveryQueryButARawOne() {
        lake.write("people", "id,name,town", 5, at -> at + ",n" + at + "," + (at == 2 ? "Olso" : "Oslo"));
        assertThat(correct("people", 2, "TOWN", "Oslo")).contains("is 'Oslo', not 'Olso'");
        assertThat(correct("people", 2, "town", "Oslo")).contains("already");
        lake.sql("CREATE VIEW locals AS SELECT id FROM lake.people WHERE town = 'Oslo'");
        try (Result result = lake.weft.sql("TABLE locals", new Cancellation())) {
            assertThat(result.notes()).containsExactly("1 correction is in force on lake.people.");
            assertThat(result.toList()).hasSize(5);
        }
        assertThat(raw("TABLE locals")).hasSize(4);
        assertThat(lake.sql("SELECT CLEANLINESS(town) FROM lake.people ORDER BY id LIMIT 1 OFFSET 1"))
                .containsExactly(List.of(1.0));
        assertThat(raw("SELECT CLEANLINESS(town) FROM lake.people ORDER BY id LIMIT 1 OFFSET 1"))
                .containsExactly(List.of(0.0));

        lake.profile();
        correct("people", 3, "town", "Tromsø");
        lake.profile();
        assertThat(lake.weft.search("Tromsø", 5).toList()).hasSize(1);

        correct("people", 2, "town", "Olso");
        assertThat(lake.sql("TABLE locals")).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a | 2,Bo,b@x.org,Olso,1;1,Al,a@x.org,Rome,1   | Oslo | applied
            b | 2,Bo,b@x.org,Olso,9.5                     | Oslo | applied
            c | 2,Bo,b@x.org,Oslo,1                       | Oslo | confirmed
            d | 2,Bo,b@x.org,Bern,1                       | Bern | stale: the cell now holds 'Bern'
            e | 1,Bo,b@x.org,Olso,1;2,Cy,c@x.org,Olso,1   | Olso | stale: the rest of its row has changed
            f | 2,Bo,b@x.org,Olso,1;2,Cy,c@x.org,Olso,1   | Olso | stale: 2 rows now have its key
            g | 1,Al,a@x.org,Rome,1                       |      | stale: its row is gone
            """)
    void aCorrectionNeverLandsOnAnotherRowOrValue(String table, String later, String town, String state) {
        String header = "id,name,mail,town,n";
        lake.write(
                table,
                header,
                3,
                at -> List.of("1,Al,a@x.org,Rome,1", "2,Bo,b@x.org,Olso,1", "3,Cy,c@x.org,Olso,1")
                        .get(at - 1));
        correct(table, 2, "town", "Oslo");
        String[] lines = later.split(";", -1);
        lake.write(table, header, lines.length, at -> lines[at - 1]);
        assertThat(lake.sql("SELECT max(town) FROM lake." + table + " WHERE id = 2")
                        .get(0)
                        .get(0))
                .isEqualTo(town);
        assertThat(states(table)).singleElement().asString().startsWith(state);
        assertThat(lake.weft
                        .sql("TABLE lake." + table, new Cancellation())
                        .notes()
                        .toString()
                        .contains("stale"))
                .isEqualTo(state.startsWith("stale"));
    }

    @Test
    void oneOfTwoIdenticalRowsIsCorrectedAndKeepsItsName() {
        lake.write("twins", "town,n", 60, at -> "t" + at % 3 + "," + (at <= 6 && at % 3 == 0 ? "x" : at % 7));
        List<Object> rows =
                lake.errors("twins").stream().map(error -> error.get(0)).toList();
        assertThat(rows).hasSize(2);
        correct("twins", rows.get(0), "n", "100");
        assertThat(lake.sql("SELECT n FROM lake.twins WHERE n = 'x' OR n = '100'"))
                .containsExactlyInAnyOrder(List.of("x"), List.of("100"));
        assertThat(lake.errors("twins")).extracting(error -> error.get(0)).containsExactly(rows.get(1));
        assertThatThrownBy(() -> lake.sql("SELECT sum(n) FROM lake.twins")).hasMessageContaining("holds 'x'");

        correct("twins", rows.get(0), "town", "t9");
        correct("twins", rows.get(1), "n", null);
        assertThat(lake.sql("SELECT n FROM lake.twins WHERE town = 't9'")).containsExactly(List.of(100L));
    }

    @Test
    void aColumnBecomesWhatTheCorrectedFileWouldGive() {
        lake.write("typed", "id,qty,zip,day", 3, at -> at + "," + at + "," + (9998 + at) + ",2024-01-0" + at);
        correct("typed", 1, "qty", "1.25");
        correct("typed", 1, "zip", "09999");
        correct("typed", 2, "day", "2023-12-31");
        assertThat(lake.sql("SELECT sum(qty), min(zip), min(day)::text FROM lake.typed"))
                .containsExactly(List.of(new BigDecimal("6.25"), "09999", "2023-12-31"));
        assertThat(correct("typed", 3, "qty", "3.0")).contains("as stored");

        lake.write(
                "few",
                "id,qty",
                4,
                at -> at + "," + List.of("1.5", "two", "N/A", "x").get(at - 1));
        correct("few", 2, "qty", "2");
        assertThat(lake.sql("SELECT qty FROM lake.few WHERE id = 2")).containsExactly(List.of("2"));
        correct("few", 4, "qty", "40");
        assertThat(lake.sql("SELECT sum(qty), count(qty) FROM lake.few"))
                .containsExactly(List.of(new BigDecimal("43.5"), 3L));

        int steps = lake.weft.history().toList().size();
        assertThatThrownBy(() -> correct("typed", 2, "qty", "many")).hasMessageContaining("cannot hold 'many'");
        assertThatThrownBy(() -> correct("typed", 2, "day", "2024-02-30")).hasMessageContaining("2024-01-31");
        assertThatThrownBy(() -> correct("typed", "x", "qty", "1"))
                .hasMessageContaining("has no row x. Its rows are known by id");
        assertThatThrownBy(() -> correct("typed", 2, "qyt", "1")).hasMessageContaining("Did you mean qty?");
        assertThat(lake.weft.history().toList()).hasSize(steps);
    }

    @Test
    void cleaningAppliesSureRepairsButNeverToAnAnsweredCell() {
        List<String> towns = List.of("Arnhem", "Bergen", "Coimbra", "Dresden");
        lake.write(
                "zips",
                "id,zip,town",
                200,
                at -> at + ",z" + at % 4 + "," + (at == 8 ? "Arnhme" : at == 9 ? "Bergne" : towns.get(at % 4)));
        String count = "SELECT count(DISTINCT town) FROM lake.zips ";
        assertThat(lake.number(count)).isEqualTo(6);
        assertThat(lake.number(count + "WITH CLEANING")).isEqualTo(4);
        assertThat(lake.number(count + "WITH CLEANING CONFIDENCE 1")).isEqualTo(6);
        List<Object> error = lake.errors("zips").stream()
                .filter(it -> "8".equals(it.get(0)))
                .findAny()
                .orElseThrow();
        assertThat(lake.number("SELECT CLEANLINESS(town) FROM lake.zips ORDER BY id LIMIT 1 OFFSET 7 WITH CLEANING"))
                .isCloseTo((Double) error.get(6), within(1e-9));
        lake.sql("CREATE VIEW mended AS SELECT * FROM lake.zips WITH CLEANING");
        assertThat(lake.number("SELECT max(CLEANLINESS(m.town)) FROM mended m JOIN lake.zips z USING (id)"
                        + " WHERE m.town <> z.town"))
                .isLessThan(0.5);
        assertThatThrownBy(() -> lake.sql("SELECT * FROM (TABLE lake.zips WITH CLEANING) z"))
                .hasMessageContaining("make it a view");
        lake.sql("CREATE VIEW cleaned AS SELECT town FROM lake.zips WITH CLEANING");
        assertThat(lake.number("SELECT count(*) FROM cleaned WHERE town = 'Arnhem'"))
                .isEqualTo(50);

        correct("zips", 9, "town", "Bergne");
        assertThat(lake.sql("SELECT town FROM lake.zips WHERE id = 9 WITH CLEANING CONFIDENCE 0"))
                .containsExactly(List.of("Bergne"));
        assertThatThrownBy(() -> lake.sql(count + "WITH CLEANING CONFIDENCE 90"))
                .hasMessageContaining("from 0 to 1");
    }
}
