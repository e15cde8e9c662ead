package dev.weft.cli.demo;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The demo's steps, in order. Each is a real command line, run as it is printed. */
public final class Tour {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=,-]+");

    /**
     * One command.
     *
     * @param caption what comes next and why, or "" if the step before has said it
     * @param input the line that it reads, or ""
     */
    public record Step(String caption, List<String> arguments, String input) {
        private Step(String caption, String... arguments) {
            this(caption, List.of(arguments), "");
        }
    }

    private Tour() {}

    public static List<Step> steps(DemoFolder folder) {
        return List.of(
                new Step(
                        "A seller of outdoor gear keeps customers in SQLite and orders in CSV files. No keys are declared.",
                        "add",
                        DemoFolder.DATABASE_SOURCE,
                        folder.database().toString()),
                new Step("", "add", DemoFolder.FILES_SOURCE, folder.files().toString()),
                new Step("Weft reads the tables, finds how they join, and scores every cell.", "profile"),
                new Step("Where is anything about kayaks?", "search", "kayak"),
                new Step("Columns know what they hold.", "search", "--type", "email"),
                new Step(
                        "Who manages each customer? The shortest way to join is not the cleanest.",
                        "paths",
                        "crm.customers.name",
                        "crm.regions.manager"),
                new Step("This is why: the region was typed in.", "errors", "crm.customers", "--limit", "4"),
                new Step("One query over both stores. The largest orders are not to be trusted.", "sql", """
                        SELECT c.name, p.name AS product, o.quantity * p.price AS total,
                            round(CLEANLINESS(o.quantity * p.price)::numeric, 3) AS cleanliness
                          FROM files.orders o
                          JOIN crm.customers c USING (customer_id)
                          JOIN files.products p USING (product_id)
                          ORDER BY total DESC, o.order_id LIMIT 5"""),
                new Step(
                        "Cleanliness is an expression like any other. Here is revenue with and without the suspects.",
                        "sql",
                        """
                        SELECT p.category, sum(o.quantity * p.price) AS revenue,
                            sum(o.quantity * p.price) FILTER (WHERE CLEANLINESS(o.quantity) > 0.9) AS trusted
                          FROM files.orders o JOIN files.products p USING (product_id)
                          GROUP BY p.category ORDER BY trusted DESC"""),
                new Step(
                        "Which cells are worth your time? At a terminal, each takes one key.",
                        List.of("review", "SELECT sum(quantity) FROM files.orders", "--budget", "5"),
                        "q"));
    }

    /** The command as it would be typed into a POSIX shell. */
    public static String typed(List<String> arguments) {
        return arguments.stream()
                .map(word -> PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "weft ", ""));
    }
}
