package dev.weft.integration.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.integration.sources.Analyst;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns whose numbers or dates can be read in two ways, in every place where a value can stand. */
class UndecidedColumnsTest {
    private static final String FILE = "id;n;d;s\n1;1.234;01/02/2024;x\n2;980;03/04/2024;01/02/2024\n3;;;y\n";

    @AutoClose
    private static Analyst analyst;

    @BeforeAll
    static void load(@TempDir Path folder) throws IOException {
        Path lake = Files.createDirectory(folder.resolve("lake"));
        Files.writeString(lake.resolve("t.csv"), FILE);
        Files.writeString(lake.resolve("decided.csv"), FILE);
        Path workspace = Files.createDirectory(folder.resolve("workspace"));
        Files.writeString(workspace.resolve("weft.yaml"), """
                sources:
                  lake:
                    location: ../lake
                    tables: {decided: {options: {decimal: comma, dates: month-first}}}
                """);
        analyst = new Analyst(workspace);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sum(n) FROM lake.t",
                "max(n) FROM lake.t",
                "n + 1 FROM lake.t",
                "-n FROM lake.t",
                "round(n) FROM lake.t",
                "sqrt(n) FROM lake.t",
                "n::numeric FROM lake.t",
                "n::float FROM lake.t",
                "TRY_CAST(n AS int) FROM lake.t",
                "TRY_CAST(n AS numeric) FROM lake.t",
                "id FROM lake.t WHERE n > 5",
                "id FROM lake.t WHERE n > '5'",
                "id FROM lake.t WHERE n = 1234",
                "id FROM lake.t WHERE n = '1234'",
                "id FROM lake.t WHERE n IN (1, 2)",
                "id FROM lake.t WHERE n IN ('1', '2')",
                "id FROM lake.t WHERE n = ANY (ARRAY[1, 2])",
                "id FROM lake.t WHERE id IN (SELECT n FROM lake.t)",
                "id FROM lake.t ORDER BY n",
                "coalesce(n, 0) FROM lake.t",
                "n FROM lake.t UNION SELECT 1",
                "1 FROM lake.t a JOIN lake.t b ON a.n = b.id",
                "greatest(n, n) FROM lake.t",
                "sum(x) FROM (SELECT n AS x FROM lake.t GROUP BY n) g",
                "nullif(n, '0')::numeric FROM lake.t",
                "coalesce(n, '0')::numeric FROM lake.t",
                "CASE WHEN id = 1 THEN n END::numeric FROM lake.t",
                "x::numeric FROM (SELECT n AS x FROM lake.t UNION ALL SELECT s FROM lake.t) u",
                "(lag(n) OVER (ORDER BY id))::numeric FROM lake.t",
                "(SELECT n FROM lake.t LIMIT 1)::numeric"
            })
    void refusesUseAsANumber(String query) {
        assertThatThrownBy(() -> analyst.rows("SELECT " + query))
                .hasMessageContainingAll("lake.t.n stays text", "`tables: {t: {options: {decimal: point}}}`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "d::date FROM lake.t",
                "date(d) FROM lake.t",
                "TRY_CAST(d AS timestamp) FROM lake.t",
                "d + 1 FROM lake.t",
                "extract(year FROM d) FROM lake.t",
                "date_trunc('month', d) FROM lake.t",
                "to_char(d, 'YYYY') FROM lake.t",
                "age(d) FROM lake.t",
                "d - INTERVAL '1 day' FROM lake.t",
                "id FROM lake.t WHERE d = '2024-02-01'",
                "id FROM lake.t WHERE d < current_date",
                "id FROM lake.t WHERE d BETWEEN '2024-01-01' AND '2024-03-01'",
                "rank() OVER (ORDER BY d) FROM lake.t",
                "CASE d WHEN '2024-02-01' THEN 1 END FROM lake.t"
            })
    void refusesUseAsADate(String query) {
        assertThatThrownBy(() -> analyst.rows("SELECT " + query))
                .hasMessageContainingAll("lake.t.d stays text", "`tables: {t: {options: {dates: day-first}}}`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            n, d FROM lake.t WHERE id = 1                                 ; 1.234|01/02/2024
            id FROM lake.t WHERE d = '01/02/2024' AND n IN ('1.234', 'x') ; 1
            count(DISTINCT n), count(d) FROM lake.t WHERE d LIKE '%2024'  ; 2|2
            a.id, b.id FROM lake.t a JOIN lake.t b ON a.d = b.s           ; 1|2
            count(*) FROM lake.t WHERE s IN (SELECT d FROM lake.t)        ; 1
            count(*) FROM lake.t a FULL JOIN lake.t b USING (d)           ; 4
            count(*) FROM (SELECT n FROM lake.t UNION SELECT d FROM lake.t) u ; 5
            coalesce(d, 'never') FROM lake.t WHERE id = 3                 ; never
            to_date(d, 'DD/MM/YYYY'), replace(n, '.', '')::int FROM lake.t WHERE id = 1 ; 2024-02-01|1234
            n FROM lake.t WHERE id < 3 ORDER BY n::text DESC              ; 980 & 1.234
            sum(n), max(d) FROM lake.decided                              ; 2214|2024-03-04
            """)
    void answersAsTextOrOnceDecided(String query, String expected) {
        assertThat(String.join(" & ", analyst.rows("SELECT " + query))).isEqualTo(expected);
    }

    @Test
    void isProfiledAndScoredLikeOtherText() {
        analyst.weft
                .profile(List.of(), false, Progress.NONE, new Cancellation())
                .close();

        assertThat(analyst.rows("SELECT count(*) FROM lake.t WHERE CLEANLINESS(n) >= 0"))
                .containsExactly("3");
    }
}
