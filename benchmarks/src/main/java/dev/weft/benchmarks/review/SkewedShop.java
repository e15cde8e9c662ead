package dev.weft.benchmarks.review;

import dev.weft.benchmarks.MadeUpWords;
import dev.weft.benchmarks.review.Oracle.Asked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Customers and their orders, which follow Zipf's law, with planted errors that each leave some trace in the data. */
final class SkewedShop {
    static final String QUERY = "SELECT o.order_id, c.city, c.segment, c.credit, o.amount"
            + " FROM shop.orders o JOIN shop.customers c ON o.customer_id = c.customer_id";

    private static final int CUSTOMERS = 2_000;
    private static final int ORDERS = 30_000;
    private static final int TOWNS = 60;
    private static final List<String> SEGMENTS = List.of("household", "machinery", "furniture", "building");

    /** How many result cells each damaged cell spoils. */
    final Map<Asked, Integer> damage = new HashMap<>();

    /** The right result, by order. */
    final Map<String, List<String>> result = new HashMap<>();

    private final Map<Asked, String> truth = new HashMap<>();
    private final Random random;

    SkewedShop(Path folder, long seed) throws IOException {
        random = new Random(seed);
        List<String> towns = IntStream.range(0, TOWNS)
                .mapToObj(town -> MadeUpWords.word(random))
                .toList();
        List<List<String>> customers = new ArrayList<>();
        for (int customer = 0; customer < CUSTOMERS; customer++) {
            int town = random.nextInt(TOWNS);
            customers.add(List.of(
                    "" + (1000 + customer),
                    "" + (10_000 + 37 * town),
                    towns.get(town),
                    SEGMENTS.get(random.nextInt(SEGMENTS.size())),
                    "" + (500 + random.nextInt(4_000))));
        }
        List<List<String>> byRank = new ArrayList<>(customers);
        Collections.shuffle(byRank, random);

        Map<String, Integer> joined = new HashMap<>();
        List<String> lines = new ArrayList<>(List.of("order_id,customer_id,amount"));
        for (int order = 1; order <= ORDERS; order++) {
            // A rank whose logarithm is uniform has a chance of about 1 / rank.
            List<String> customer = byRank.get((int) Math.pow(CUSTOMERS + 1, random.nextDouble()) - 1);
            String id = "" + order;
            String amount = "" + (20 + random.nextInt(400));
            List<String> row = List.of(id, customer.get(2), customer.get(3), customer.get(4), amount);
            result.put(id, row);
            String key = cell(
                    new Asked("shop.orders", id, "customer_id"), customer.get(0), 0.003, row.size(), it -> it + "77");
            boolean isKept = key.equals(customer.get(0));
            joined.merge(key, 1, Integer::sum);
            lines.add(id + "," + key + ","
                    + cell(new Asked("shop.orders", id, "amount"), amount, isKept ? 0.003 : 0, 1, it -> it + "000"));
        }
        Files.write(folder.resolve("orders.csv"), lines);
        lines = new ArrayList<>(List.of("customer_id,zip,city,segment,credit"));
        for (List<String> customer : customers) {
            String id = customer.get(0);
            int orders = joined.getOrDefault(id, 0);
            UnaryOperator<String> misplaced =
                    it -> random.nextBoolean() ? MadeUpWords.mistyped(it, random) : towns.get(random.nextInt(TOWNS));
            lines.add(String.join(
                    ",",
                    id,
                    customer.get(1),
                    cell(new Asked("shop.customers", id, "city"), customer.get(2), 0.04, orders, misplaced),
                    cell(
                            new Asked("shop.customers", id, "segment"),
                            customer.get(3),
                            0.03,
                            orders,
                            it -> MadeUpWords.mistyped(it, random)),
                    cell(new Asked("shop.customers", id, "credit"), customer.get(4), 0.02, orders, it -> it + "00")));
            truth.put(new Asked("shop.customers", id, "customer_id"), id);
        }
        Files.write(folder.resolve("customers.csv"), lines);
    }

    private String cell(Asked cell, String right, double rate, int touched, UnaryOperator<String> error) {
        truth.put(cell, right);
        String written = random.nextDouble() < rate ? error.apply(right) : right;
        if (!written.equals(right)) {
            damage.put(cell, touched);
        }
        return written;
    }

    String truth(Asked cell) {
        return cell.column().equals("order_id") ? cell.row() : Objects.requireNonNull(truth.get(cell));
    }

    /** The number of source cells that the query reads. */
    int cells() {
        return truth.size() + ORDERS;
    }
}
