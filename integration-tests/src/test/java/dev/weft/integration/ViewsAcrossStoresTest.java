package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Result;
import dev.weft.mediator.Views;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Materialized views over servers that others write to. */
class ViewsAcrossStoresTest {
    private final Cancellation never = new Cancellation();

    @Test
    void followsWritesAndNeverTakesTheUnknownForFresh(@TempDir Path folder) throws SQLException {
        try (PostgresDatabase postgres = new PostgresDatabase();
                MongoDbDatabase mongo = new MongoDbDatabase();
                Weft weft = Weft.open(folder)) {
            postgres.execute("""
                    CREATE TABLE people (id int PRIMARY KEY, name text);
                    INSERT INTO people VALUES (1, 'a'), (2, 'b');
                    CREATE TABLE other (id int);
                    CREATE VIEW names AS SELECT name FROM people""");
            mongo.insert("orders", "{_id: 1, person: 1, total: 5}", "{_id: 2, person: 2, total: 7}");
            weft.add("pg", postgres.location(), never);
            weft.add("mongo", mongo.location(), never);
            String totals =
                    "SELECT name, sum(total) AS total FROM pg.people p JOIN mongo.orders o ON o.person = p.id GROUP BY name";
            weft.sql("CREATE MATERIALIZED VIEW totals AS " + totals, never);
            weft.sql("CREATE MATERIALIZED VIEW unsure AS TABLE pg.names", never);
            Views views = weft.views(Progress.NONE, never);

            postgres.execute("INSERT INTO other VALUES (1)");
            assertThat(column(views.list(), 1)).containsExactly("fresh", "unchecked");
            assertThat(column(views.refresh(Optional.empty(), false).report(), 1))
                    .containsExactly("nothing", "nothing");

            postgres.execute("UPDATE people SET name = 'c' WHERE id = 2");
            mongo.database()
                    .getCollection("orders")
                    .updateOne(Document.parse("{_id: 1}"), Document.parse("{$set: {total: 6}}"));
            assertThat(column(views.list(), 4))
                    .containsExactly(
                            "pg.people changed; mongo.orders changed",
                            "the source cannot tell whether pg.names changed");
            assertThat(column(views.refresh(Optional.empty(), false).report(), 1))
                    .containsExactly("updated", "updated");
            assertThat(weft.sql("TABLE totals", never).toList())
                    .containsExactlyInAnyOrderElementsOf(weft.sql(totals, never).toList());
            assertThat(column(weft.sql("TABLE unsure", never), 0)).containsExactlyInAnyOrder("a", "c");

            try (Connection connection = postgres.connect();
                    Statement statement = connection.createStatement()) {
                postgres.execute("INSERT INTO other VALUES (2)");
                statement.execute("BEGIN; LOCK TABLE people");
                try (Result blocked = weft.sql("TABLE totals", never)) {
                    assertThat(blocked.notes()).singleElement().asString().contains("totals is unchecked since");
                    assertThat(blocked.toList()).hasSize(2);
                }
            }
        }
    }

    private static List<Object> column(Result result, int at) {
        return result.toList().stream().map(row -> row.get(at)).toList();
    }
}
