package dev.weft.benchmarks;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Has a DuckDB of the benchmark's own check what Weft wrote. */
final class SameRows {
    private SameRows() {}

    /** Fails with the complaint unless two queries give the same rows, each as often. */
    static void check(Statement duckDb, String one, String other, String complaint) throws SQLException {
        String differing =
                "SELECT count(*) FROM ((%1$s EXCEPT ALL %2$s) UNION ALL (%2$s EXCEPT ALL %1$s))".formatted(one, other);
        try (ResultSet count = duckDb.executeQuery(differing)) {
            if (!count.next() || count.getLong(1) > 0) {
                throw new IllegalStateException(complaint);
            }
        }
    }
}
