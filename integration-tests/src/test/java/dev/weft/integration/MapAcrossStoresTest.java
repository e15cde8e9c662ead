package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same rows in three stores, each of which gives them other types. */
class MapAcrossStoresTest {
    private final Cancellation never = new Cancellation();

    @Test
    void givesTheSameKeysAndCellsAndSendsFiltersOnTheIdentity(@TempDir Path folder) throws SQLException, IOException {
        try (PostgresDatabase postgres = new PostgresDatabase();
                MongoDbDatabase mongo = new MongoDbDatabase();
                Weft weft = Weft.open(folder)) {
            postgres.execute("""
                    CREATE TABLE t (name text, size numeric(8, 3), day timestamp, open bool, tag text);
                    INSERT INTO t VALUES ('Zoë', 1.5, '2020-01-02', true, 'a'), ('Zoë', 1.5, '2020-01-02', NULL, 'B'),
                      ('zoë', 2, NULL, false, NULL), (NULL, NULL, NULL, true, 'c')""");
            mongo.insert(
                    "t",
                    "{name: 'zoë', size: 2.0, open: false}",
                    "{name: 'Zoë', size: 1.5, day: ISODate('2020-01-02T00:00:00Z'), tag: 'B'}",
                    "{name: 'Zoë', size: 1.5, day: ISODate('2020-01-02T00:00:00Z'), open: true, tag: 'a'}",
                    "{name: null, open: true, tag: 'c'}");
            Path file = Files.writeString(
                    folder.resolve("t.csv"),
                    "name,size,day,open,tag\n,,,true,c\nZoë,1.50,2020-01-02,,B\nzoë,2,,false,\nZoë,1.5,2020-01-02,true,a\n");
            Map.of("pg", postgres.location(), "mongo", mongo.location(), "file", file.toString())
                    .forEach((source, location) -> {
                        weft.add(source, location, never).close();
                        weft.sql("CREATE MAP of_" + source + " FROM " + source + """
                                .t INTO shops (name, size, day, open, tag, tag AS least KEEP MIN,
                                  tag AS usual KEEP MOST_FREQUENT, tag AS tags KEEP ALL) IDENTIFIED BY (name, size, day)""", never)
                                .close();
                    });

            String query = "SELECT name, open, least, usual, tags, id FROM of_%s.shops ORDER BY name";
            List<List<Object>> expected =
                    weft.sql(query.formatted("file"), never).toList();
            assertThat(expected)
                    .map(row -> row.subList(0, 5).toString())
                    .containsExactly("[Zoë, true, B, B, [B, a]]", "[zoë, false, null, null, null]");
            for (String source : List.of("pg", "mongo")) {
                assertThat(weft.sql(query.formatted(source), never).toList()).isEqualTo(expected);
                assertThatThrownBy(() -> weft.sql("SELECT tag FROM of_" + source + ".shops", never)
                                .toList())
                        .hasMessageContaining("disagree on tag: 'B' and 'a'");
                String plan = weft.sql("EXPLAIN SELECT id FROM of_" + source + ".shops WHERE name = 'zoë'", never)
                        .toList()
                        .toString();
                assertThat(plan.substring(plan.indexOf("sent to " + source), plan.indexOf("The rest")))
                        .contains("zoë")
                        .doesNotContain("tag");
            }
        }
    }
}
