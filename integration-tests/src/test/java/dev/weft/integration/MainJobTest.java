package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Progress;
import dev.weft.cli.demo.Company;
import dev.weft.cli.demo.SampleTable;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo's company, spread over PostgreSQL, MongoDB and CSV files with no keys declared, from search to scores. */
class MainJobTest {
    private final Company company = new Company(21);
    private final Cancellation never = new Cancellation();

    @Test
    void findsJoinsAndScoresAcrossThreeStores(@TempDir Path folder) throws SQLException, IOException {
        try (PostgresDatabase whole = new PostgresDatabase();
                PostgresDatabase postgres = new PostgresDatabase();
                MongoDbDatabase mongo = new MongoDbDatabase();
                Weft weft = Weft.open(folder)) {
            Path files = Files.createDirectory(folder.resolve("files"));
            spread(whole, postgres, mongo, files);
            weft.add("pg", postgres.location(), never).close();
            weft.add("mongo", mongo.location(), never).close();
            weft.add("files", files.toString(), never).close();
            weft.profile(List.of(), false, Progress.NONE, never).close();

            assertThat(first(weft.search("kayak", 5)))
                    .containsEntry("table", "files.products")
                    .containsEntry("column", "name");
            checkBestPath(weft, List.of("pg.customers.name", "files.products.name"), whole, """
                    SELECT c.name, p.name
                    FROM customers c JOIN orders USING (customer_id) JOIN products p USING (product_id)""");
            checkBestPath(weft, List.of("pg.regions.manager", "pg.customers.name"), whole, """
                    SELECT r.manager, c.name
                    FROM customers c JOIN offices USING (office_id) JOIN regions r USING (region_id)""");

            String asking = "EXPLAIN SELECT name FROM pg.customers WHERE office_id = 105 AND CLEANLINESS(region) < 0.5";
            assertThat(weft.sql(asking, never).toList().toString()).contains("\"office_id\" = 105");

            String doubted = "SELECT order_id, customer_id FROM mongo.orders WHERE CLEANLINESS(customer_id) < 0.5";
            assertThat(weft.sql(doubted, never).toList().stream().map(List::toString))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(answer(whole, """
                            SELECT order_id, customer_id FROM orders
                            WHERE customer_id NOT IN (SELECT customer_id FROM customers)"""));
        }
    }

    private void spread(PostgresDatabase whole, PostgresDatabase postgres, MongoDbDatabase mongo, Path files)
            throws SQLException, IOException {
        try (Connection everything = whole.connect();
                Connection part = postgres.connect()) {
            for (SampleTable table : company.tables()) {
                table.load(everything);
                switch (table.name()) {
                    case "customers", "regions", "vacancies" -> table.load(part);
                    case "orders", "offices", "meter_readings" ->
                        mongo.database().getCollection(table.name()).insertMany(documents(table));
                    default -> table.writeCsv(files);
                }
            }
        }
    }

    private void checkBestPath(Weft weft, List<String> columns, PostgresDatabase whole, String rightJoin)
            throws SQLException {
        List<String> expected = answer(whole, rightJoin);
        Map<String, Object> best = first(weft.paths(columns, 5, never));
        String sql = (String) best.get("sql");
        assertThat(((Number) best.get("rows")).longValue()).isBetween(expected.size() / 2L, expected.size() * 2L);
        assertThat(weft.sql(sql, never).toList().stream().map(List::toString).sorted())
                .as(sql)
                .isEqualTo(expected.stream().sorted().toList());
    }

    private static List<Document> documents(SampleTable table) {
        return table.rows().stream()
                .map(row -> new Document(named(table.columns(), row)))
                .toList();
    }

    private static Map<String, Object> first(Result result) {
        return named(
                result.fields().stream().map(Field::name).toList(),
                result.toList().get(0));
    }

    private static Map<String, Object> named(List<String> names, List<Object> values) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int at = 0; at < names.size(); at++) {
            row.put(names.get(at), values.get(at));
        }
        return row;
    }

    /** The rows of a query of two columns, each as text. */
    private static List<String> answer(PostgresDatabase database, String query) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> found = new ArrayList<>();
            while (rows.next()) {
                found.add(List.of(rows.getString(1), rows.getString(2)).toString());
            }
            return found;
        }
    }
}
