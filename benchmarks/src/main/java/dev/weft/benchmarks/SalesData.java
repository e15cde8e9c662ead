package dev.weft.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A workspace with {@code shop.orders} and {@code crm.customers}, each in a file of its own. Hashes stand in for chance. */
record SalesData(Store store, Path folder, Statement duckDb) {
    static final int ORDERS = 1_000_000;
    static final int CUSTOMERS = 100_000;

    private static final String CUSTOMER_ROWS = """
            SELECT i AS id, 'N' || md5(CAST(i AS VARCHAR))[:12] AS name, 'city ' || hash(i, 1) % 200 AS city
            FROM range($rows) AS numbers(i)""".replace("$rows", String.valueOf(CUSTOMERS));

    private static final String ORDER_ROWS =
            """
            SELECT i AS id, CAST(hash(i, 2) % $customers AS BIGINT) AS customer,
              DATE '2020-01-01' + CAST(hash(i, 3) % 1500 AS INTEGER) AS day,
              CAST(hash(i, 4) % 100000 / 100 AS DECIMAL(9, 2)) AS total,
              ['open', 'paid', 'sent'][CAST(1 + hash(i, 5) % 3 AS INTEGER)] AS status
            FROM range($rows) AS numbers(i)""".replace("$rows", String.valueOf(ORDERS)).replace("$customers", String.valueOf(CUSTOMERS));

    enum Store {
        SQLITE,
        PARQUET
    }

    void write() throws IOException, SQLException {
        Files.writeString(folder.resolve("weft.yaml"), """
                sources:
                  shop: {location: %s, tables: {orders: {key: [id]}}}
                  crm: {location: %s, tables: {customers: {key: [id]}}}
                """.formatted(
                        file("orders").getFileName(), file("customers").getFileName()));
        write("customers", "id integer PRIMARY KEY, name text, city text", CUSTOMER_ROWS);
        write(
                "orders",
                "id integer PRIMARY KEY, customer integer, day date, total decimal(9,2), status text",
                ORDER_ROWS);
    }

    /** Changes so many orders, spread evenly. */
    void raiseTotals(int orders) throws SQLException {
        String chosen = "id % " + ORDERS / orders + " = 5";
        if (store == Store.PARQUET) {
            duckDb.execute("CREATE OR REPLACE TABLE orders AS FROM '" + file("orders") + "'");
            duckDb.execute("UPDATE orders SET total = total + 1 WHERE " + chosen);
            duckDb.execute("COPY orders TO '" + file("orders") + "'");
            return;
        }
        try (Connection sqlite = connect("orders");
                Statement statement = sqlite.createStatement()) {
            statement.execute("UPDATE orders SET total = round(total + 1, 2) WHERE " + chosen);
        }
    }

    private void write(String table, String columns, String query) throws SQLException {
        if (store == Store.PARQUET) {
            duckDb.execute("COPY (" + query + ") TO '" + file(table) + "'");
            return;
        }
        try (Connection sqlite = connect(table);
                Statement statement = sqlite.createStatement();
                ResultSet rows = duckDb.executeQuery("SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (" + query + ")")) {
            statement.execute("CREATE TABLE " + table + " (" + columns + ")");
            sqlite.setAutoCommit(false);
            int width = rows.getMetaData().getColumnCount();
            try (PreparedStatement insert =
                    sqlite.prepareStatement("INSERT INTO " + table + " VALUES (?" + ", ?".repeat(width - 1) + ")")) {
                while (rows.next()) {
                    for (int column = 1; column <= width; column++) {
                        insert.setString(column, rows.getString(column));
                    }
                    insert.addBatch();
                }
                insert.executeBatch();
            }
            sqlite.commit();
        }
    }

    private Connection connect(String table) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + file(table));
    }

    private Path file(String table) {
        return folder.resolve(table + (store == Store.PARQUET ? ".parquet" : ".db"));
    }
}
