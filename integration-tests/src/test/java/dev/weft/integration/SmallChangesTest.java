package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table of 1,000 rows, of which the usual threshold lets 10 change. */
class SmallChangesTest {
    private final Cancellation never = new Cancellation();
    private final PostgresDatabase database = new PostgresDatabase();

    @TempDir
    Path folder;

    private Weft weft;

    SmallChangesTest() throws SQLException {}

    @BeforeEach
    void profileATable() throws SQLException {
        write(
                "CREATE TABLE items AS SELECT id, 'plain' AS note, 100 + id % 50 AS price FROM generate_series(1, 1000) id");
        weft = Weft.open(folder);
        weft.add("db", database.location(), never);
        profile(false);
    }

    @AfterEach
    void close() throws SQLException {
        try (database) {
            weft.close();
        }
    }

    /** Returns once the server's counts show the writes. */
    private void write(String sql) throws SQLException {
        database.execute(sql + "; SELECT pg_stat_force_next_flush()");
    }

    private String profile(boolean full) {
        return String.join(
                " ", weft.profile(List.of(), full, Progress.NONE, never).notes());
    }

    private boolean finds(String word) {
        return !weft.search(word, 5).toList().isEmpty();
    }

    @Test
    void smallChangesAddUpAndScoresDoNotWaitForThem() throws SQLException {
        write("UPDATE items SET note = 'quokka', price = CASE id WHEN 3 THEN 9000000 ELSE price END WHERE id <= 6");
        assertThat(profile(false)).contains("Profiled 0 tables; 1 changed little.", "db.items", "--full");
        assertThat(finds("quokka")).isFalse();
        assertThat(weft.sql("SELECT id FROM db.items WHERE CLEANLINESS(price) < 0.5", never)
                        .toList())
                .hasToString("[[3]]");
        assertThat(profile(false)).contains("1 changed little");

        write("DELETE FROM items WHERE id > 994");
        assertThat(profile(false)).startsWith("Profiled 1 table.");
        assertThat(finds("quokka")).isTrue();
    }

    @Test
    void fullAndTheSettingOverrideIt() throws SQLException, IOException {
        write("UPDATE items SET note = 'quokka' WHERE id = 1");
        assertThat(profile(true)).startsWith("Profiled 1 table.");

        write("UPDATE items SET note = 'wombat' WHERE id = 1");
        Files.writeString(folder.resolve("weft.yaml"), "settings: {change_threshold: 0}\n", StandardOpenOption.APPEND);
        assertThat(profile(false)).startsWith("Profiled 1 table.");
        assertThat(finds("quokka")).isFalse();
    }

    @Test
    void aTableThatLosesAllItsColumnsIsStillProfiled() throws SQLException {
        write("ALTER TABLE items DROP id, DROP note, DROP price");
        assertThat(profile(false)).startsWith("Profiled 1 table.");
        assertThat(finds("plain")).isFalse();
    }

    @Test
    void whatTheCountMissesIsNeverSmall() throws SQLException {
        write("SELECT pg_stat_reset()");
        write("UPDATE items SET note = 'reset'; UPDATE items SET note = 'again' WHERE id = 1");
        assertThat(profile(false)).startsWith("Profiled 1 table.");

        write("TRUNCATE items; INSERT INTO items VALUES (1, 'quokka', 1)");
        assertThat(profile(false)).startsWith("Profiled 1 table.");
    }
}
