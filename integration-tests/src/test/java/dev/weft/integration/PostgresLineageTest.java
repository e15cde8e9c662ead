package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresLineageTest {
    private final Cancellation never = new Cancellation();
    private final PostgresDatabase database = new PostgresDatabase();

    private Weft weft;

    PostgresLineageTest() throws SQLException {}

    @BeforeEach
    void load(@TempDir Path folder) throws SQLException {
        database.execute(
                "CREATE TABLE items AS SELECT id, 100 + id % 50 AS price, json_build_object('n', id) AS details,"
                        + " ARRAY[id] AS tags FROM generate_series(1, 300) id; ALTER TABLE items ADD PRIMARY KEY (id)");
        weft = Weft.open(folder);
        weft.add("db", database.location(), never).close();
    }

    @AfterEach
    void close() throws SQLException {
        try (database) {
            weft.close();
        }
    }

    private Object suspects() {
        return weft.sql("SELECT SUSPECTS(sum(price)) FROM db.items", never)
                .toList()
                .get(0)
                .get(0);
    }

    /** Its commit moves neither the newest transaction's number nor, for a while, the server's counts of writes. */
    @Test
    void scoresFollowATransactionThatEndsAfterLaterOnes() throws SQLException {
        try (Connection slow = database.connect();
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("UPDATE items SET price = 9000000 WHERE id = 3");
            database.execute("CREATE TABLE later ()");
            assertThat(suspects()).isEqualTo(0L);
            assertThat(suspects()).isEqualTo(0L);
            slow.commit();
            assertThat(suspects()).isEqualTo(1L);
        }
    }

    @Test
    void columnsOfAnyTypeCanBeMarkedAndExplained() {
        String query = "SELECT details, tags, price FROM db.items LIMIT 3";
        try (Result result = weft.quality(query, SqlOptions.DEFAULT, never)) {
            assertThat(result.toList()).extracting(row -> row.get(2)).containsExactly(101L, 102L, 103L);
        }
        assertThat(weft.why(query, 2, "tags", SqlOptions.DEFAULT, never).toList())
                .extracting(row -> row.subList(1, 4))
                .containsExactly(List.of("2", "tags", "{2}"));
    }
}
