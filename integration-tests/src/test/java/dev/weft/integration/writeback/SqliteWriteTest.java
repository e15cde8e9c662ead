package dev.weft.integration.writeback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteWriteTest {
    @TempDir
    Path folder;

    private Bench open(String script) throws SQLException {
        execute("s.db", script);
        return new Bench(folder, folder.resolve("s.db").toString());
    }

    private void execute(String file, String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(file));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }

    @Test
    void writesOnlyToAWritableSourceAndAllOrNothing() throws Exception {
        try (Bench bench = open("""
                CREATE TABLE t (id TEXT PRIMARY KEY, mail TEXT UNIQUE ON CONFLICT REPLACE, zip INTEGER) WITHOUT ROWID;
                INSERT INTO t VALUES ('a', 'a@x', 1), ('b', 'b@x', 2), ('c', 'c@x', 3)""")) {
            byte[] stored = Files.readAllBytes(folder.resolve("s.db"));
            bench.correct("t", "a", "id", "z");
            bench.correct("t", "b", "mail", "c@x");
            assertThatThrownBy(bench::apply)
                    .hasMessageContainingAll("UNIQUE constraint failed: t.mail", "Nothing was written");
            bench.correct("t", "b", "mail", "d@x");
            bench.correct("t", "c", "zip", "01234");
            assertThatThrownBy(bench::apply).hasMessageContaining("would not keep '01234'");
            bench.correct("t", "c", "zip", "3");

            Path config = folder.resolve("weft.yaml");
            String writable = Files.readString(config);
            Files.writeString(config, writable.replace("writable: true", "writable: false"));
            assertThatThrownBy(bench::apply).hasMessageContaining("s is not writable");
            assertThat(folder.resolve("s.db")).hasBinaryContent(stored);

            Files.writeString(config, writable);
            assertThat(bench.apply()).containsExactly("written", "written");
            assertThat(bench.states()).containsOnly("confirmed");
            assertThat(bench.sql("SELECT * FROM s.t ORDER BY id")).containsExactly("b|d@x|2", "c|c@x|3", "z|a@x|1");
        }
    }

    @Test
    void keepsAllAnswersWhenAColumnChangesItsType() throws SQLException {
        try (Bench bench = open("""
                CREATE TABLE t (word TEXT COLLATE NOCASE, amount INTEGER, flag BOOLEAN, day DATE);
                INSERT INTO t VALUES ('a', 1, 0, '2024-01-01'), ('A', 1, 0, '2024-01-01'), ('b', 'twelve', 1, NULL)""")) {
            String row = bench.rowOf("SELECT word FROM s.t WHERE word = 'a'");
            bench.correct("t", bench.rowOf("SELECT word FROM s.t WHERE word = 'A'"), "word", "A");
            bench.correct("t", bench.rowOf("SELECT word FROM s.t WHERE word = 'b'"), "amount", "12");
            bench.correct("t", row, "flag", "true");
            bench.correct("t", row, "day", "2024-02-29");
            List<String> before = bench.sql("SELECT * FROM s.t ORDER BY word");

            assertThat(bench.apply()).containsExactly("written", "written", "written");
            assertThat(bench.sql("SELECT * FROM s.t ORDER BY word")).isEqualTo(before);
            assertThat(bench.states()).containsExactly("confirmed", "confirmed", "confirmed", "confirmed");
        }
    }

    @Test
    void readsRightAfterAKillOnEitherSideOfTheCommit() throws SQLException, IOException {
        try (Bench bench = open("""
                CREATE TABLE k (id INTEGER, name TEXT, town TEXT);
                INSERT INTO k VALUES (1, 'a', 'x'), (2, 'b', 'y'), (3, 'c', 'z');
                CREATE TABLE f (name TEXT, town TEXT);
                INSERT INTO f VALUES ('a', 'x'), ('a', 'y')""")) {
            bench.correct("k", "1", "id", "7");
            bench.correct("k", "1", "name", "n");
            bench.correct("k", "1", "town", "t");
            bench.correct("f", bench.rowOf("SELECT town FROM s.f WHERE town = 'x'"), "town", "y");
            String query = "SELECT * FROM s.k, s.f ORDER BY 1, 5";
            List<String> answer = bench.sql(query);
            Files.copy(folder.resolve("s.db"), folder.resolve("before.db"));
            execute("history.db", """
                    CREATE TRIGGER killed BEFORE INSERT ON steps WHEN (SELECT count(*) FROM steps WHERE kind = 'write-back') = 1
                    BEGIN SELECT RAISE(ABORT, 'killed'); END""");
            assertThatThrownBy(bench::apply).hasMessageContaining("are written to s, but that is not recorded yet");
            execute("history.db", "DROP TRIGGER killed");
            assertThat(bench.states()).hasSize(4).containsOnly("confirmed");
            assertThat(bench.sql(query)).isEqualTo(answer);

            Files.move(folder.resolve("s.db"), folder.resolve("after.db"));
            Files.copy(folder.resolve("before.db"), folder.resolve("s.db"));
            assertThat(bench.states()).hasSize(4).containsOnly("applied");
            assertThat(bench.sql(query)).isEqualTo(answer);

            Files.copy(folder.resolve("after.db"), folder.resolve("s.db"), StandardCopyOption.REPLACE_EXISTING);
            assertThat(bench.apply()).isEmpty();
            assertThat(bench.steps()).anyMatch(step -> step.contains("4 corrections written to s"));
            assertThat(bench.states()).hasSize(4).containsOnly("confirmed");

            bench.correct("k", "2", "id", "3");
            assertThat(bench.apply()).containsExactly("skipped: another row has or would get the key 3");
        }
    }
}
