package dev.weft.benchmarks.load;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.CsvFiles;
import dev.weft.benchmarks.PostgresServer;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Orders and customers in PostgreSQL, and products and returns in files. Each value follows from its row's number. */
final class Shop {
    static final int ORDERS = 100_000;
    private static final int CUSTOMERS = 2_000;
    private static final int PRODUCTS = 500;
    static final int REGIONS = 20;
    static final int RETURNED_ONE_IN = 7;

    private Shop() {}

    static IntStream orders() {
        return IntStream.range(0, ORDERS);
    }

    static int customer(int order) {
        return order * 31 % CUSTOMERS;
    }

    static int product(int order) {
        return order / 3 % PRODUCTS;
    }

    static int cents(int order) {
        return order * 17 % 9973;
    }

    /** A made-up word that no other number has. */
    static String word(String start, int number) {
        return Integer.toString(number)
                .chars()
                .mapToObj(digit -> "bdfgklmnpr".charAt(digit - '0') + "o")
                .collect(Collectors.joining("", start, "x"));
    }

    static void make(Path workspace, PostgresServer server, String database) throws SQLException, IOException {
        server.run(database, "CREATE TABLE customers (id int PRIMARY KEY, name text, region int)");
        server.run(database, "CREATE TABLE orders (id int PRIMARY KEY, customer_id int, product_id int, cents int)");
        server.run(
                database,
                IntStream.range(0, CUSTOMERS)
                        .mapToObj(id -> "(" + id + ",'" + word("cu", id) + "'," + id % REGIONS + ")")
                        .collect(Collectors.joining(",", "INSERT INTO customers VALUES ", "")));
        server.run(
                database,
                orders().mapToObj(id -> "(" + id + "," + customer(id) + "," + product(id) + "," + cents(id) + ")")
                        .collect(Collectors.joining(",", "INSERT INTO orders VALUES ", "")));
        server.run(database, "VACUUM ANALYZE");

        Path lake = Files.createDirectory(workspace.resolve("lake"));
        CsvFiles.write(
                lake.resolve("products.csv"),
                "id,title",
                IntStream.range(0, PRODUCTS).mapToObj(id -> id + "," + word("pi", id)));
        Files.write(
                lake.resolve("returns.jsonl"),
                orders().filter(id -> id % RETURNED_ONE_IN == 0)
                        .mapToObj(id -> "{\"order_id\": " + id + ", \"refund\": " + cents(id) + "}")
                        .toList());
        try (Weft weft = Weft.open(workspace)) {
            weft.add("pg", server.location(database), new Cancellation()).close();
            weft.add("lake", lake.toString(), new Cancellation()).close();
            weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
        }
    }
}
