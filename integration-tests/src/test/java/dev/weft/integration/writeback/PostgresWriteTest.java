package dev.weft.integration.writeback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.PostgresDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresWriteTest {
    private PostgresDatabase database;
    private Bench bench;

    @BeforeEach
    void open(@TempDir Path folder) throws SQLException {
        database = new PostgresDatabase();
        database.execute("""
                CREATE TABLE t (id int PRIMARY KEY, "na""me?" text, age int CHECK (age < 150), seen timestamp(0));
                INSERT INTO t VALUES (1, 'Ann', 30, '2024-01-01'), (2, NULL, 40, NULL), (3, 'Cy', 50, NULL)""");
        bench = new Bench(folder, database.location());
    }

    @AfterEach
    void close() throws SQLException {
        bench.close();
        database.close();
    }

    @Test
    void previewsAndThenWritesOnce() {
        bench.correct("t", "2", "\"na\"\"me?\"", "x'); DROP TABLE t; --");
        bench.correct("t", "1", "id", "9");
        bench.correct("t", "1", "age", null);
        List<String> before = bench.sql("SELECT * FROM s.t ORDER BY id");
        List<String> steps = bench.steps();

        assertThat(Bench.column(bench.writeBacks().preview("s"), "statement"))
                .contains(
                        "UPDATE \"public\".\"t\" SET \"id\" = '9', \"age\" = NULL WHERE \"id\" = '1' AND \"age\" = '30'");
        assertThat(bench.states()).containsOnly("applied");
        assertThat(bench.steps()).isEqualTo(steps);

        assertThat(bench.apply()).containsExactly("written", "written", "written");
        assertThat(bench.states()).containsExactly("confirmed", "confirmed", "confirmed");
        assertThat(bench.sql("SELECT * FROM s.t ORDER BY id")).isEqualTo(before);
        steps = bench.steps();
        assertThat(steps.get(steps.size() - 1)).contains("3 corrections written to s");
        assertThat(bench.apply()).isEmpty();
        assertThat(bench.steps()).isEqualTo(steps);
    }

    @Test
    void rollsAllBackForAConstraintOrARoundedValue() {
        bench.correct("t", "1", "age", "31");
        bench.correct("t", "2", "age", "400");
        assertThatThrownBy(bench::apply).hasMessageContainingAll("row 2 of s.t", "t_age_check", "Nothing was written");
        bench.correct("t", "2", "age", "40");
        bench.correct("t", "3", "seen", "2024-01-01 10:00:00.5");
        assertThatThrownBy(bench::apply).hasMessageContaining("would not keep");

        assertThat(bench.states()).containsExactly("applied", "confirmed", "applied");
        assertThat(bench.steps()).noneMatch(step -> step.contains("write-back"));
    }

    @Test
    void leavesACellThatChangesBetweenTheCheckAndTheWrite() throws Exception {
        bench.correct("t", "1", "age", "31");
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("UPDATE t SET age = 77 WHERE id = 1");
            CompletableFuture<List<String>> writing = CompletableFuture.supplyAsync(bench::apply);
            while (!writing.isDone() && !blocksAnother(statement)) {
                Thread.sleep(20);
            }
            other.commit();
            assertThat(writing.get()).containsExactly("skipped: its row has just changed or gone");
        }
        assertThat(bench.sql("SELECT age FROM s.t WHERE id = 1")).containsExactly("77");
        assertThat(bench.apply()).containsExactly("stale: the cell now holds '77'");
    }

    private static boolean blocksAnother(Statement statement) throws SQLException {
        try (ResultSet waiting = statement.executeQuery(
                "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))")) {
            return waiting.next();
        }
    }

    @Test
    void findsRowsWithoutAKeyAndLeavesTwinsViewsAndRules() throws SQLException {
        database.execute("""
                CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
                CREATE TABLE f (part int, word text COLLATE loose, x float8, r real, j json, a int[], b bytea, u uuid,
                    c char(4), n numeric, z timestamptz) PARTITION BY RANGE (part);
                CREATE TABLE f1 PARTITION OF f FOR VALUES FROM (0) TO (5);
                CREATE TABLE f2 PARTITION OF f FOR VALUES FROM (5) TO (10);
                INSERT INTO f SELECT 1, w, 0.1::float8 + 0.2, 0.1, '{"a":  1}', '{1,NULL}', '\\x00ff', NULL, 'ab', 1.50,
                    '2024-03-01 10:00+02' FROM unnest('{bern,Bern,twin,twin}'::text[]) w;
                CREATE VIEW v AS SELECT id, age FROM t""");
        String row = bench.rowOf("SELECT word FROM s.f WHERE word = 'bern'");
        bench.correct("f", row, "part", "7");
        bench.correct("f", row, "x", "0.7");
        bench.correct("f", bench.rowOf("SELECT word FROM s.f WHERE word = 'twin'"), "word", "other");
        bench.correct("v", "1", "age", "31");
        bench.weft
                .sql("CREATE RULE young ON s.t CHECK (age < 45) REPAIR REMOVE", new Cancellation())
                .close();
        List<String> before = bench.sql("SELECT * FROM s.f ORDER BY word");

        assertThat(bench.apply())
                .containsExactly(
                        "written",
                        "written",
                        "skipped: 2 rows cannot be told from its row",
                        "skipped: it is in a view or a foreign table; correct the table behind it");
        assertThat(bench.sql("SELECT * FROM s.f ORDER BY word")).isEqualTo(before);
        assertThat(bench.states()).containsExactly("confirmed", "confirmed", "applied", "applied");
        assertThat(bench.sql("SELECT age FROM s.v WHERE id = 3")).containsExactly("50");
    }
}
