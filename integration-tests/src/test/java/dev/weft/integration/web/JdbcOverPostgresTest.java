package dev.weft.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcOverPostgresTest {
    @Test
    void schemasAreListedAndParametersReachTheStore(@TempDir Path folder) throws SQLException {
        try (PostgresDatabase postgres = new PostgresDatabase();
                Weft weft = Weft.open(folder)) {
            postgres.execute("""
                    CREATE TABLE people (id int PRIMARY KEY, name text);
                    COMMENT ON COLUMN people.name IS 'as on the card';
                    INSERT INTO people VALUES (1, 'Ann'), (2, 'O''Hara');
                    CREATE SCHEMA "Old Sales";
                    CREATE TABLE "Old Sales".people AS SELECT 3 AS "order" """);
            weft.add("pg", postgres.location(), new Cancellation()).close();
            try (WebServer server = WebServer.start(weft, 0, Optional.of("t"));
                    Connection connection = DriverManager.getConnection("jdbc:avatica:remote:url="
                            + server.link().resolve("/jdbc")
                            + ";serialization=PROTOBUF;authentication=BASIC;avatica_user=ann;avatica_password=t")) {
                DatabaseMetaData metadata = connection.getMetaData();
                assertThat(column(metadata.getSchemas("pg", null), "TABLE_SCHEM"))
                        .containsExactly("Old Sales", "public");
                assertThat(column(metadata.getColumns("pg", "public", "people", "%"), "IS_NULLABLE"))
                        .containsExactly("NO", "YES");
                assertThat(column(metadata.getColumns("pg", "%", "people", "%"), "REMARKS"))
                        .containsExactly("", "", "as on the card");
                assertThat(column(
                                connection.createStatement().executeQuery("TABLE \"pg\".\"Old Sales\".\"people\""),
                                "order"))
                        .containsExactly("3");

                String query = "SELECT id FROM pg.public.people WHERE name = ?";
                assertThat(column(run(connection, query, "O'Hara"), "id")).containsExactly("2");
                assertThat(column(run(connection, query, "\\' OR true --"), "id"))
                        .isEmpty();
                assertThat(column(run(connection, "EXPLAIN " + query, "O'Hara"), "plan"))
                        .anyMatch(line -> line.contains("WHERE") && line.contains("O''Hara"));
            }
        }
    }

    private static ResultSet run(Connection connection, String sql, String value) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        statement.setString(1, value);
        return statement.executeQuery();
    }

    private static List<String> column(ResultSet result, String name) throws SQLException {
        List<String> values = new ArrayList<>();
        while (result.next()) {
            values.add(result.getString(name));
        }
        return values;
    }
}
