package dev.weft.benchmarks.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Asks a server about the {@link Shop}, and fails for any answer but the one that it works out itself. */
final class Asker {
    /** What is asked. */
    enum Kind {
        SEARCH,
        LOOK_UP,
        POSTGRESQL_JOIN,
        FILE_SUM,
        JOIN_ACROSS,
        MANY_ROWS,
        HANG_UP
    }

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MANY = 10_000;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI server;
    private final String token;

    Asker(URI server, String token) {
        this.server = server;
        this.token = token;
    }

    void ask(Kind kind, Random random) throws IOException, InterruptedException {
        int order = random.nextInt(Shop.ORDERS - MANY);
        int product = Shop.product(order);
        int region = order % Shop.REGIONS;
        switch (kind) {
            case SEARCH -> {
                if (random.nextBoolean()) {
                    search(Shop.word("pi", product), "lake.products");
                } else {
                    search(Shop.word("cu", Shop.customer(order)), "pg.customers");
                }
            }
            case LOOK_UP ->
                query("SELECT cents FROM pg.orders WHERE id = " + order, List.of(List.of(Shop.cents(order))));
            case POSTGRESQL_JOIN ->
                query(
                        "SELECT count(*), sum(cents) FROM pg.orders o JOIN pg.customers c ON c.id = o.customer_id"
                                + " WHERE region = " + region,
                        totals(Shop.orders().filter(id -> Shop.customer(id) % Shop.REGIONS == region)));
            case FILE_SUM ->
                query(
                        "SELECT count(*), sum(refund) FROM lake.returns WHERE order_id >= " + order,
                        totals(Shop.orders().filter(id -> id >= order && id % Shop.RETURNED_ONE_IN == 0)));
            case JOIN_ACROSS ->
                query(
                        "SELECT count(*), sum(cents) FROM pg.orders o JOIN lake.products p ON p.id = o.product_id"
                                + " JOIN lake.returns r ON r.order_id = o.id WHERE title = '" + Shop.word("pi", product)
                                + "'",
                        totals(Shop.orders()
                                .filter(id -> Shop.product(id) == product && id % Shop.RETURNED_ONE_IN == 0)));
            case MANY_ROWS ->
                query(
                        "SELECT id, cents FROM pg.orders WHERE id >= " + order + " ORDER BY id LIMIT " + MANY,
                        IntStream.range(order, order + MANY)
                                .mapToObj(id -> List.of(id, Shop.cents(id)))
                                .toList());
            case HANG_UP ->
                send(sql("SELECT * FROM pg.orders CROSS JOIN lake.products")).close();
        }
    }

    private static List<?> totals(IntStream orders) {
        var cents = orders.map(Shop::cents).summaryStatistics();
        return List.of(List.of(cents.getCount(), cents.getSum()));
    }

    private void search(String word, String table) throws IOException, InterruptedException {
        JsonNode best = read(HttpRequest.newBuilder(server.resolve("/api/search?q=" + word)))
                .path(0);
        if (!best.path("table").asText().equals(table)
                || !best.path("why").asText().contains(word)) {
            throw new IllegalStateException("The best match for " + word + " is " + best);
        }
    }

    private void query(String sql, List<?> expected) throws IOException, InterruptedException {
        if (!read(sql(sql)).path("rows").toString().equals(JSON.writeValueAsString(expected))) {
            throw new IllegalStateException("A wrong answer to " + sql);
        }
    }

    private HttpRequest.Builder sql(String statement) throws IOException {
        return HttpRequest.newBuilder(server.resolve("/api/sql"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(Map.of("sql", statement))));
    }

    private JsonNode read(HttpRequest.Builder request) throws IOException, InterruptedException {
        try (InputStream body = send(request)) {
            return JSON.readTree(body.readAllBytes());
        }
    }

    private InputStream send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<InputStream> answer = client.send(
                request.header("Authorization", "Bearer " + token).build(), HttpResponse.BodyHandlers.ofInputStream());
        if (answer.statusCode() != 200) {
            throw new IllegalStateException(answer.statusCode() + " " + JSON.readTree(answer.body()));
        }
        return answer.body();
    }
}
