package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a large PostgreSQL table is read. */
class PostgresScanTest {
    private static final int ROWS = 200_000;

    @TempDir
    Path workspace;

    private PostgresDatabase database;
    private Weft weft;

    @BeforeEach
    void loadALargeTable() throws SQLException {
        database = new PostgresDatabase();
        database.execute("CREATE TABLE t AS SELECT id, 0 AS version, repeat('x', 500) AS filler"
                + " FROM generate_series(1, " + ROWS + ") id; ANALYZE t");
        weft = Weft.open(workspace);
        weft.add("pg", database.location(), new Cancellation()).close();
    }

    @AfterEach
    void close() throws SQLException {
        if (database != null) {
            weft.close();
            database.close();
        }
    }

    @Test
    void severalConnectionsSeeOneSnapshot() throws SQLException {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        BitSet seen = new BitSet();
        int rows = 0;
        try (Result result = weft.sql("SELECT * FROM pg.t", new Cancellation())) {
            assertThat(result.next()).isTrue();
            // The engine takes only so much ahead, so most ranges of pages have not been read yet.
            database.execute("UPDATE t SET version = 1 WHERE id % 50 = 0; DELETE FROM t WHERE id % 70 = 0");
            assertThat(scanningConnections()).isGreaterThan(1);
            do {
                assertThat(result.get(1)).isEqualTo(0L);
                seen.set(((Long) result.get(0)).intValue());
                rows++;
            } while (result.next());
        }
        assertThat(rows).isEqualTo(ROWS);
        assertThat(seen.cardinality()).isEqualTo(ROWS);
    }

    @Test
    void rowsAddedSinceTheLastAnalysisAreRead() throws SQLException {
        database.execute("ALTER TABLE t SET (autovacuum_enabled = off);"
                + " INSERT INTO t SELECT -id, 0, filler FROM t WHERE id <= 50000");

        assertThat(weft.sql("SELECT id FROM pg.t", new Cancellation()).toList()).hasSize(ROWS + 50_000);
    }

    @Test
    void aFailureInOneRangeFailsTheQuery() {
        assertThatThrownBy(() -> weft.sql("SELECT 1 / (id - 150000) FROM pg.t", new Cancellation())
                        .toList())
                .isInstanceOf(WeftException.class)
                .hasMessageContaining("Division by zero");
    }

    private int scanningConnections() throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM pg_stat_activity"
                        + " WHERE datname = current_database() AND query LIKE 'COPY%ctid%'")) {
            count.next();
            return count.getInt(1);
        }
    }
}
