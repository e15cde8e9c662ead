package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.integration.servers.PostgresDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where PostgreSQL's own answer would differ from Weft's, or has no counterpart. */
class PostgresMeaningTest {
    private static PostgresDatabase database;
    private static Analyst analyst;

    @BeforeAll
    static void load(@TempDir Path folder) throws IOException, SQLException {
        database = new PostgresDatabase();
        database.execute("""
                CREATE TABLE words (s text COLLATE "en-US-x-icu"); INSERT INTO words VALUES ('apple'), ('Mango'), ('Zebra');
                CREATE TABLE turkish (s text COLLATE "tr-x-icu"); INSERT INTO turkish VALUES ('IRMAK'), ('İZMİR'), ('ÉCOLE');
                CREATE TABLE padded (c char(6)); INSERT INTO padded VALUES ('ab');
                CREATE TABLE special (v numeric, w numeric(4,1), at timestamptz, t time);
                INSERT INTO special VALUES ('NaN', 'NaN', 'infinity', '24:00'), (4.5, 4.5, NULL, NULL);
                CREATE TABLE wide (v numeric); INSERT INTO wide VALUES (1e50 + 1), (1e50 + 1.0), (1e50 + 2);
                CREATE TABLE clock (ts timestamp); INSERT INTO clock VALUES ('2022-02-02 02:02:02');
                CREATE TABLE "OrderLines" ("Qty" int, qty int); INSERT INTO "OrderLines" VALUES (1, 2);
                CREATE TABLE docs (j jsonb); INSERT INTO docs VALUES ('{"a": {"b": "x"}}'), ('{}')
                """);
        analyst = new Analyst(folder.resolve("workspace"));
        analyst.add("pg", database.location());
        analyst.add(
                "lake", Files.writeString(folder.resolve("t.csv"), "c\nab\n").toString());
    }

    @AfterAll
    static void drop() throws SQLException {
        if (database != null) {
            analyst.close();
            database.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            s FROM pg.words WHERE s > 'Z'                  ; apple & Zebra
            s FROM pg.turkish WHERE lower(s) = 'irmak'     ; IRMAK
            s FROM pg.turkish WHERE lower(s) IN ('izmir', 'école') ; İZMİR & ÉCOLE
            s FROM pg.turkish WHERE s ILIKE 'i%'           ; IRMAK & İZMİR
            s FROM pg.words WHERE upper(s) LIKE 'APP%'     ; apple
            count(*) FROM pg.docs WHERE j -> 'a' ->> 'b' = 'x' ; 1
            """)
    void theStoreFiltersByWeftsMeaning(String query, String rows) {
        assertThat(analyst.rows("SELECT " + query)).containsExactlyInAnyOrder(rows.split(" & ", -1));
        assertThat(analyst.isFilteredBy("pg", "SELECT " + query)).isTrue();
    }

    @Test
    void paddingDoesNotCountInAJoin() {
        assertThat(analyst.rows("SELECT * FROM pg.padded a JOIN lake.t b ON a.c = b.c"))
                .containsExactly("ab|ab");
    }

    @Test
    void aSpecialValueFailsWithItsColumn() {
        assertThatThrownBy(() -> analyst.rows("SELECT v FROM pg.special")).hasMessageContainingAll("NaN", " v ");
        assertThatThrownBy(() -> analyst.rows("SELECT w FROM pg.special")).hasMessageContainingAll("NaN", " w ");
        assertThatThrownBy(() -> analyst.rows("SELECT at FROM pg.special")).hasMessageContainingAll("infinit", " at ");
        assertThatThrownBy(() -> analyst.rows("SELECT t FROM pg.special")).hasMessageContainingAll("24:00", " t ");
    }

    @Test
    void aTimestampIgnoresTheMachinesZone() {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kolkata"));
        try {
            assertThat(analyst.rows("SELECT ts, ts::timestamptz FROM pg.clock"))
                    .containsExactly("2022-02-02T02:02:02|2022-02-02T02:02:02Z");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void columnsThatDifferOnlyInCaseStayApart() {
        assertThat(analyst.rows("SELECT \"Qty\", qty FROM pg.\"OrderLines\"")).containsExactly("1|2");
        assertThat(analyst.columns("SELECT * FROM (SELECT * FROM pg.orderlines) x"))
                .containsExactly("Qty integer", "qty integer");
        assertThatThrownBy(() -> analyst.rows("SELECT QTY FROM pg.orderlines"))
                .hasMessageContaining("More than one column");
    }

    @Test
    void numbersTooLongForADecimalStayApart() {
        assertThat(analyst.rows("SELECT count(*) FROM pg.wide GROUP BY v")).containsExactlyInAnyOrder("1", "2");
    }
}
