package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A filter above a match keeps rows in the store, where that changes no answer. */
class MatchPushdownTest {
    private final Cancellation never = new Cancellation();

    @Test
    void onlyTheBlocksThatMatterAreFetched(@TempDir Path folder) throws SQLException {
        try (PostgresDatabase postgres = new PostgresDatabase();
                Weft weft = Weft.open(folder)) {
            postgres.execute("""
                        CREATE TABLE people AS SELECT i AS id, md5((i / 2)::text) AS name, i / 20 AS zip, i / 10 AS street
                        FROM generate_series(1, 2000) i;
                        ALTER TABLE people ADD PRIMARY KEY (id);
                        CREATE TABLE keyless AS SELECT name, zip FROM people;
                        ANALYZE""");
            weft.add("pg", postgres.location(), never).close();
            Map.of(
                            "blocked", "pg.people # BLOCK BY zip",
                            "twice", "pg.people # BLOCK BY zip BLOCK BY street",
                            "sorted", "pg.people # SORT BY zip WINDOW 3",
                            "linked", "pg.people, pg.keyless # BLOCK BY zip",
                            "queried", "(SELECT name, zip FROM pg.people) # BLOCK BY zip")
                    .forEach((name, body) -> weft.sql(
                                    "CREATE MATCH " + name + " ON "
                                            + body.replace(
                                                    "#", "SIMILARITY jaro_winkler(a.name, b.name) THRESHOLD 0.99"),
                                    never)
                            .close());

            for (String query : List.of(
                    "blocked.pairs WHERE right_zip = 7",
                    "blocked.clusters WHERE zip BETWEEN 7 AND 8",
                    "blocked.clusters WHERE cluster_id = 140",
                    "twice WHERE left_id = 140",
                    "linked WHERE left_id = 140",
                    "linked.clusters WHERE right_zip = 7",
                    "queried.clusters WHERE zip = 7")) {
                assertThat(requests(weft, query)).as(query).isNotEmpty().allMatch(sql -> sql.contains("WHERE"));
            }
            for (String query : List.of("twice.clusters WHERE zip = 7", "sorted.pairs WHERE left_zip = 7")) {
                assertThat(requests(weft, query)).as(query).isNotEmpty().noneMatch(sql -> sql.contains("WHERE"));
            }
            assertThat(weft.sql("EXPLAIN ANALYZE SELECT * FROM blocked.clusters WHERE zip = 7", never)
                            .toList()
                            .toString())
                    .contains("real rows 20,", "rows read 20,", "pairs found 10", "keeps whole blocks");
        }
    }

    /** What the store is sent. */
    private List<String> requests(Weft weft, String from) {
        String query = "SELECT * FROM " + from;
        assertThat(weft.sql(query, never).toList())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(weft.sql(query, SqlOptions.DEFAULT.withPushdown(false), never)
                        .toList());
        return weft.sql("EXPLAIN " + query, never).toList().stream()
                .map(Object::toString)
                .filter(line -> line.contains("\"public\"."))
                .toList();
    }
}
