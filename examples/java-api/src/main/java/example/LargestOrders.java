package example;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.logging.LogManager;

/** Joins the two stores of the demo's workspace, and says how far to trust each quantity. */
public final class LargestOrders {
    private static final String QUERY = """
            SELECT c.name, o.quantity, CLEANLINESS(o.quantity)
            FROM files.orders o JOIN crm.customers c USING (customer_id)
            ORDER BY o.quantity DESC, o.order_id LIMIT 5""";

    private LargestOrders() {}

    public static void main(String[] arguments) {
        // Lucene and the drivers would log to standard error.
        LogManager.getLogManager().reset();
        try (Weft weft = Weft.open(Path.of(arguments[0]));
                Result orders = weft.sql(QUERY, new Cancellation())) {
            while (orders.next()) {
                double cleanliness = (Double) orders.get(2);
                System.out.printf("%-20s %5s  cleanliness %.2f%n", orders.get(0), orders.get(1), cleanliness);
            }
            orders.notes().forEach(System.err::println);
        }
    }
}
