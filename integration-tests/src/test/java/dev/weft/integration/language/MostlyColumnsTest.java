package dev.weft.integration.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.sources.Analyst;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Columns of numbers or dates with a few misfits, in every place where a value can stand. */
class MostlyColumnsTest {

    @AutoClose
    private static Analyst analyst;

    /** Rows 1 to 40 alternate between 9 and 10. Row 41 holds the misfits, 42 nothing, and 43 other spellings. */
    @BeforeAll
    static void load(@TempDir Path folder) throws IOException {
        String usual = IntStream.rangeClosed(1, 40)
                .mapToObj(id -> id + (id % 2 == 0 ? ",10,10.5,2024-01-10\n" : ",9,9.5,2024-01-09\n"))
                .collect(Collectors.joining());
        Path lake = Files.createDirectory(folder.resolve("lake"));
        Files.writeString(
                lake.resolve("t.csv"), "id,q,p,d\n" + usual + "41,many,free,soon\n42,,,\n43,10,10.50,2024-01-10\n");
        Files.writeString(lake.resolve("keyless.csv"), "q\n" + "1\n".repeat(30) + "few\n");
        analyst = new Analyst(folder.resolve("workspace"));
        analyst.add("lake", lake.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            q, p, d FROM lake.t WHERE id > 40 ORDER BY id                    ; many|free|soon & null|null|null & 10|10.50|2024-01-10
            count(*) FROM lake.t WHERE q = 10                                ; 21
            count(*) FROM lake.t WHERE q <> 10                               ; 21
            count(*) FROM lake.t WHERE p = '10.500' AND d = '2024-1-10'      ; 21
            id FROM lake.t WHERE q = 'many' AND d LIKE 's%'                  ; 41
            count(*) FROM lake.t WHERE q IS DISTINCT FROM 9                  ; 23
            count(*) FROM lake.t WHERE q IN (9, 10.0)                        ; 41
            id FROM lake.t WHERE q NOT IN (9, 10)                            ; 41
            count(*) FROM lake.t WHERE q IN ('many', '9')                    ; 21
            id FROM lake.t WHERE q <> ALL (ARRAY[9, 10])                     ; 41
            id FROM lake.t WHERE NOT q = ANY (ARRAY(SELECT id FROM lake.t))  ; 41
            id FROM lake.t WHERE q NOT IN (SELECT id FROM lake.t)            ; 41
            id FROM lake.t WHERE id IN (SELECT q FROM lake.t) ORDER BY id    ; 9 & 10
            count(*) FROM lake.t a JOIN lake.t b ON a.q = b.id               ; 41
            count(*) FROM lake.t a JOIN lake.t b USING (p)                   ; 842
            count(*) FROM lake.t GROUP BY p ORDER BY 1                       ; 1 & 1 & 20 & 21
            count(*) FROM lake.t GROUP BY ROLLUP (p) ORDER BY 1              ; 1 & 1 & 20 & 21 & 43
            count(p), count(DISTINCT p) FROM lake.t                          ; 42|3
            count(*) OVER (PARTITION BY p) FROM lake.t WHERE id IN (2, 43)   ; 2 & 2
            DISTINCT q FROM lake.t WHERE id < 41 ORDER BY q                  ; 9 & 10
            min(q), max(q), sum(q), max(d) FROM lake.t WHERE id < 3          ; 9|10|19|2024-01-10
            array_agg(DISTINCT q ORDER BY q) FROM lake.t WHERE id < 41       ; [9, 10]
            rank() OVER (ORDER BY q) FROM lake.t WHERE id < 3 ORDER BY id    ; 1 & 2
            lag(q) OVER (ORDER BY id) FROM lake.t WHERE id IN (41, 42) ORDER BY id ; null & many
            CASE q WHEN 9 THEN 'nine' ELSE 'other' END FROM lake.t WHERE id = 41   ; other
            CASE WHEN id = 41 THEN q ELSE 0 END FROM lake.t WHERE id IN (41, 42) ORDER BY id ; many & 0
            sum(CASE WHEN id <> 41 THEN q END) FROM lake.t                   ; 390
            coalesce(q, 0) FROM lake.t WHERE id IN (41, 42) ORDER BY id      ; many & 0
            sum(nullif(q, 'many')) FROM lake.t                               ; 390
            count(*) FROM (SELECT p FROM lake.t UNION SELECT 9.500) x        ; 4
            q FROM lake.t WHERE id < 3 UNION SELECT 2 ORDER BY 1             ; 2 & 9 & 10
            sum(TRY_CAST(q AS int)), max(TRY_CAST(p AS numeric)) = 10.5, max(TRY_CAST(d AS date)) FROM lake.t ; 390|true|2024-01-10
            """)
    void answers(String query, String rows) {
        assertThat(analyst.rows("SELECT " + query)).containsExactly(rows.split(" & ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            q + 1 FROM lake.t                                    ; q ; many
            id FROM lake.t WHERE q > 9                           ; q ; many
            id FROM lake.t WHERE p BETWEEN 1 AND 2               ; p ; free
            id FROM lake.t WHERE d < '2024-02-01'                ; d ; soon
            id FROM lake.t WHERE q > ANY (ARRAY[id, 3])          ; q ; many
            a.id FROM lake.t a JOIN lake.t b ON a.q < b.id       ; q ; many
            id FROM lake.t ORDER BY q                            ; q ; many
            q FROM lake.t GROUP BY q ORDER BY q                  ; q ; many
            min(q) FROM lake.t                                   ; q ; many
            max(d) FROM lake.t                                   ; d ; soon
            avg(p) FROM lake.t                                   ; p ; free
            greatest(q, 1) FROM lake.t                           ; q ; many
            array_agg(id ORDER BY q) FROM lake.t                 ; q ; many
            rank() OVER (ORDER BY q) FROM lake.t                 ; q ; many
            sum(q) OVER () FROM lake.t                           ; q ; many
            sum(coalesce(q, 0)) FROM lake.t                      ; q ; many
            sum(CASE WHEN id < 9 THEN q ELSE p END) FROM lake.t  ; p ; free
            q FROM lake.t UNION SELECT 1 ORDER BY 1              ; q ; many
            q::int FROM lake.t                                   ; q ; many
            extract(year FROM d) FROM lake.t                     ; d ; soon
            """)
    void failsWithTheCell(String query, String column, String value) {
        assertThatThrownBy(() -> analyst.rows("SELECT " + query))
                .hasMessageStartingWith("lake.t." + column + " in row 41 holds '" + value + "'")
                .hasMessageContaining("TRY_CAST");
    }

    @Test
    void aRowWithoutAKeyGoesByTheFingerprintThatErrorsShows() {
        Object row = analyst.weft
                .errors("lake.keyless", 1, new Cancellation())
                .toList()
                .get(0)
                .get(0);

        assertThatThrownBy(() -> analyst.rows("SELECT sum(q) FROM lake.keyless"))
                .hasMessageContaining("in row " + row + " holds 'few'");
    }
}
