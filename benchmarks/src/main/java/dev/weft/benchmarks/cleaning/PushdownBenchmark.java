package dev.weft.benchmarks.cleaning;

import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.CsvFiles;
import dev.weft.benchmarks.PostgresServer;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A filter on a column that a rule repairs: 500,000 customers in PostgreSQL live in 200 cities, and 1% have theirs
 * misspelt. It reports whether every true row comes back, how much is fetched, and the time with and without pushdown.
 */
public final class PushdownBenchmark {
    private static final String DATABASE = "weft_pushdown";
    private static final int CUSTOMERS = 500_000;
    private static final int CITIES = 200;
    private static final int WARM_UPS = 60;
    private static final int RUNS = 11;
    private static final Pattern FETCHED = Pattern.compile("sent to crm:(?s:.*?)real rows ([\\d,]+)");

    private PushdownBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        PostgresServer server = PostgresServer.fromEnvironment();
        Random random = new Random(7);
        List<String> cities =
                Stream.generate(() -> word(random)).distinct().limit(CITIES).toList();
        server.create(DATABASE);
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder().resolve("workspace"))) {
            load(server, cities, random);
            Path file = scratch.folder().resolve("cities.csv");
            CsvFiles.write(file, "name", cities.stream());
            weft.add("crm", server.location(DATABASE), new Cancellation());
            weft.add("lake", file.toString(), new Cancellation());
            weft.sql(
                    "CREATE RULE known_city ON crm.customers CHECK (city IN (SELECT name FROM lake.cities)) REPAIR NEAREST(0.8), REMOVE",
                    new Cancellation());

            String query = "SELECT id, name, email, city FROM crm.customers WHERE city = '" + cities.get(0) + "'";
            List<List<@Nullable Object>> rows =
                    weft.sql(query, new Cancellation()).toList();
            long right = rows.stream()
                    .filter(row -> ((Number) Objects.requireNonNull(row.get(0))).intValue() % CITIES == 0)
                    .count();
            String analysis = weft.sql("EXPLAIN ANALYZE " + query, new Cancellation())
                    .toList()
                    .toString();
            long fetched = FETCHED.matcher(analysis)
                    .results()
                    .mapToLong(rowsOf -> Long.parseLong(rowsOf.group(1).replace(",", "")))
                    .sum();
            for (int run = 0; run < WARM_UPS; run++) {
                weft.sql(query, SqlOptions.DEFAULT.withPushdown(run % 4 != 0), new Cancellation())
                        .toList();
            }
            double with = Timing.warmSeconds(
                    RUNS, () -> weft.sql(query, new Cancellation()).toList());
            double without = Timing.warmSeconds(
                    RUNS,
                    () -> weft.sql(query, SqlOptions.DEFAULT.withPushdown(false), new Cancellation())
                            .toList());
            System.out.printf(
                    Locale.ROOT,
                    "%,d of %,d true rows, and %,d others; %.1f%% of the table fetched%n"
                            + "%.3f s with pushdown (%,.0f rows of the table a second), %.3f s without: %.1f times as fast%n",
                    right,
                    CUSTOMERS / CITIES,
                    rows.size() - right,
                    100.0 * fetched / CUSTOMERS,
                    with,
                    CUSTOMERS / with,
                    without,
                    without / with);
        } finally {
            server.drop(DATABASE);
        }
    }

    /** A customer's true city is the one at its id modulo their number. A misspelling changes or drops one letter. */
    private static void load(PostgresServer server, List<String> cities, Random random) throws SQLException {
        String[] typed = new String[CUSTOMERS];
        for (int id = 1; id <= CUSTOMERS; id++) {
            StringBuilder city = new StringBuilder(cities.get(id % CITIES));
            if (random.nextInt(100) == 0) {
                int at = random.nextInt(city.length());
                city.replace(at, at + 1, random.nextBoolean() ? "" : String.valueOf((char) ('a' + random.nextInt(26))));
            }
            typed[id - 1] = city.toString();
        }
        try (Connection connection = server.connect(DATABASE);
                Statement statement = connection.createStatement();
                PreparedStatement insert = connection.prepareStatement(
                        "INSERT INTO customers SELECT id, 'Customer ' || id, 'c' || id || '@example.com', city"
                                + " FROM unnest(?::text[]) WITH ORDINALITY t(city, id)")) {
            statement.execute("CREATE TABLE customers (id int PRIMARY KEY, name text, email text, city text)");
            insert.setArray(1, connection.createArrayOf("text", typed));
            insert.execute();
            statement.execute("VACUUM ANALYZE customers");
        }
    }

    private static String word(Random random) {
        String letters = random.ints(6 + random.nextInt(6), 'a', 'z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        return StringUtils.capitalize(letters);
    }
}
