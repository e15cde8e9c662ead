package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.integration.servers.PostgresDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Types that only PostgreSQL has. */
class PostgresTypesTest {
    @TempDir
    Path workspace;

    /** The rows of the answer are parted by {@code &}. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            text COLLATE "en-US-x-icu" ; ('lot9-a'), ('lot8-a') ; v LIKE 'lot9%' ; lot9-a
            citext    ; ('Oslo'), ('oslo')          ; v <> 'oslo' ; Oslo
            size      ; ('small'), ('large')        ; v = 'large' OR v = 'huge' ; large
            char(6)   ; ('ab')                      ; v = 'ab' ; ab
            char(6)   ; ('ab'), ('c')               ; v IN ('ab ', 'c') ; c
            numeric   ; (5), (0.125)                ; true ; 5 & 0.125
            text      ; ('07'), ('8')               ; CAST(v AS INTEGER) = 7 ; 07
            timestamp ; ('2024-03-31 02:30')        ; v = TIMESTAMP '2024-03-31 02:30:00' ; 2024-03-31T02:30
            int[]     ; ('{4,5}'), ('{}'), (NULL)   ; true ; [4, 5] & [] & null
            """)
    void answers(String type, String values, String condition, String rows) throws SQLException {
        try (PostgresDatabase database = new PostgresDatabase();
                Analyst analyst = new Analyst(workspace)) {
            database.execute("CREATE EXTENSION citext; CREATE TYPE size AS ENUM ('small', 'large');"
                    + " CREATE TABLE t (v " + type + "); INSERT INTO t VALUES " + values);
            analyst.add("pg", database.location());

            assertThat(analyst.rows("SELECT v FROM pg.t WHERE " + condition))
                    .containsExactlyInAnyOrder(rows.split(" & ", -1));
        }
    }
}
