package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Asking for a measure leaves filters and joins in the store. */
class MeasuresPushdownTest {
    private final Cancellation never = new Cancellation();

    @Test
    void theStoreStillFiltersAndJoins(@TempDir Path folder) throws SQLException, IOException {
        try (PostgresDatabase postgres = new PostgresDatabase();
                Weft weft = Weft.open(folder)) {
            postgres.execute("""
                        CREATE TABLE people AS SELECT i AS id, CASE WHEN i % 2 = 0 THEN ' N/a' ELSE 'p' || i END AS email
                        FROM generate_series(1, 2000) i;
                        CREATE TABLE orders AS SELECT i AS no, i AS person, 'open' AS status FROM generate_series(1, 2000) i;
                        CREATE TABLE log AS SELECT i AS no, timestamptz '2026-01-01 00:00Z' AS changed FROM generate_series(1, 2000) i;
                        ANALYZE""");
            weft.add("pg", postgres.location(), never).close();
            Path settings = folder.resolve("weft.yaml");
            Files.writeString(settings, Files.readString(settings) + """
                        tables:
                          orders:
                            timeliness: {from: log, on: no, updated: changed, shelf_life: 4 days, delivered: 2026-01-02}
                    """);

            String joined = """
                    SELECT no, TIMELINESS(status), COMPLETENESS(email, id), ACCURACY(no = id)
                    FROM pg.orders JOIN pg.people ON person = id WHERE no < 3
                    WITH QUALITY AS COMPLETENESS(email) < 1""";
            assertThat(weft.sql(joined, never).toList()).hasToString("[[2, 0.75, 0.5, 1.0]]");
            String plan = weft.sql("EXPLAIN ANALYZE " + joined, never).toList().toString();
            assertThat(plan)
                    .contains("\"no\" < 3", "JOIN \"public\".\"people\"")
                    .doesNotContain("real rows 2,000");
            assertThat(weft.sql("EXPLAIN ANALYZE SELECT avg(COMPLETENESS(email)) FROM pg.people", never)
                            .toList()
                            .toString())
                    .contains("real rows 1,");
        }
    }
}
