package dev.weft.benchmarks.differential;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Corrects cells through Weft and updates them in the reference, since a query must not tell the two apart. */
public final class Mending {
    private static final int CELLS_PER_TABLE = 6;

    private Mending() {}

    /** Gives a few cells of each table the value that another row has. */
    public static void correct(Stores stores, long seed) throws SQLException {
        Dice dice = new Dice(seed);
        try (Connection reference = stores.reference()) {
            for (Table table : stores.tables()) {
                if (table.store() == Store.TRINO) {
                    // Trino declares no key by which to name a row.
                    continue;
                }
                for (int cell = 0; cell < CELLS_PER_TABLE && table.rows() > 0; cell++) {
                    String column = dice.of(
                                    table.columns().subList(1, table.columns().size()))
                            .label();
                    int row = 1 + dice.below(table.rows());
                    int model = 1 + dice.below(table.rows());
                    String key = Objects.requireNonNull(
                            text(stores.weft(), table, table.store() == Store.MONGO ? "_id" : "id", row));
                    stores.weft()
                            .correct(
                                    table.qualified(),
                                    key,
                                    column,
                                    text(stores.weft(), table, column, model),
                                    new Cancellation());
                    Loading.execute(
                            reference,
                            "UPDATE %1$s SET %2$s = (SELECT %2$s FROM %1$s WHERE id = %3$s) WHERE id = %4$s"
                                    .formatted(table.qualified(), column, model, row));
                }
            }
        }
    }

    private static @Nullable String text(Weft weft, Table table, String column, int row) {
        String query = "SELECT " + column + "::text FROM " + table.qualified() + " WHERE id = " + row;
        return (String) weft.sql(query, new Cancellation()).toList().get(0).get(0);
    }
}
