package dev.weft.mediator.history;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.sqlite.SQLiteConfig;

/**
 * One connection to {@code history.db}. The file is plain SQLite with a rollback journal, so that a copy of this one
 * file is complete. Its {@code user_version} is its format. Closing without a commit rolls back.
 */
final class HistoryFile implements AutoCloseable {
    /**
     * The formats so far differ only in the kinds of steps that they may hold, so an older file is read as it is. The
     * first step that is saved raises its number, and older programs then refuse it.
     */
    private static final int FORMAT = 3;

    private static final String TABLES = """
            CREATE TABLE steps (
                id INTEGER PRIMARY KEY,
                parent INTEGER REFERENCES steps,
                author TEXT NOT NULL,
                time TEXT NOT NULL,
                kind TEXT NOT NULL,
                change TEXT NOT NULL);
            CREATE TABLE branches (
                name TEXT PRIMARY KEY,
                step INTEGER REFERENCES steps,
                is_current INTEGER NOT NULL);
            CREATE UNIQUE INDEX one_current_branch ON branches (is_current) WHERE is_current;
            INSERT INTO branches VALUES ('main', NULL, 1);
            """;

    private static final int WAIT_MILLIS = 600_000;
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, Class<?>> KINDS =
            Maps.uniqueIndex(List.of(Change.class.getPermittedSubclasses()), Step::kindOf);

    private final Path file;
    private final Connection connection;

    private HistoryFile(Path file, Connection connection) {
        this.file = file;
        this.connection = connection;
    }

    /** Something to do with an open file. */
    @FunctionalInterface
    interface Work<T> {
        T on(HistoryFile history) throws SQLException;
    }

    /** Reads one state of the file. Where there is no file, it reads as an empty one and none is made. */
    static <T> T read(Path file, T ifAbsent, Work<T> work) {
        if (!Files.exists(file)) {
            return ifAbsent;
        }
        try (HistoryFile history = open(file)) {
            history.execute("BEGIN");
            return work.on(history);
        } catch (SQLException e) {
            throw failure(ErrorCode.BAD_WORKSPACE, "read", file, e);
        }
    }

    /** Works under the write lock. Only what the work commits is kept. */
    static <T> T write(Path file, Work<T> work) {
        try (HistoryFile history = open(file)) {
            history.begin();
            return work.on(history);
        } catch (SQLException e) {
            throw failure(ErrorCode.WRITE_FAILED, "save to", file, e);
        }
    }

    /** Fills an empty file with one state of the history. Writers wait meanwhile. */
    static void copy(Path file, Path empty) throws SQLException {
        if (!Files.exists(file)) {
            open(empty).close();
            return;
        }
        try (HistoryFile history = open(file)) {
            history.update("VACUUM INTO ?", empty.toAbsolutePath().toString());
        }
    }

    private static WeftException failure(ErrorCode code, String action, Path file, SQLException e) {
        return new WeftException(
                code,
                "Cannot " + action + " the history " + file + ": " + e.getMessage()
                        + ". Check the disk and the file's permissions; if it is damaged, move it away and `weft restore` a backup.",
                e);
    }

    private static HistoryFile open(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(WAIT_MILLIS);
        config.enforceForeignKeys(true);
        HistoryFile history = new HistoryFile(file, config.createConnection("jdbc:sqlite:" + file.toUri()));
        try {
            // EXTRA also syncs the folder once the journal is gone, without which a power cut can undo a commit.
            history.execute("PRAGMA synchronous = EXTRA");
            history.create();
            return history;
        } catch (SQLException | RuntimeException e) {
            history.close();
            throw e;
        }
    }

    private void create() throws SQLException {
        if (format() == 0) {
            begin();
            commit();
        }
    }

    private int format() throws SQLException {
        long format = number("PRAGMA user_version");
        if (format > FORMAT) {
            throw new WeftException(
                    ErrorCode.BAD_WORKSPACE,
                    file + " has format " + format + ", from a newer Weft; this one reads up to format " + FORMAT
                            + ". Upgrade Weft. The file was not changed.");
        }
        if (number("SELECT count(*) FROM sqlite_schema, pragma_user_version WHERE user_version <= 0") > 0) {
            throw new WeftException(
                    ErrorCode.BAD_WORKSPACE,
                    file
                            + " is a database, but not a Weft history. Rename it, or use another folder as the workspace.");
        }
        return (int) format;
    }

    /** Takes the write lock, waiting for whoever has it, and brings the file to the newest format. */
    private void begin() throws SQLException {
        execute("BEGIN IMMEDIATE");
        int format = format();
        if (format == 0) {
            execute(TABLES);
        }
        if (format < FORMAT) {
            execute("PRAGMA user_version = " + FORMAT);
        }
    }

    void commit() throws SQLException {
        execute("COMMIT");
    }

    /** All branches, by name. */
    List<Branch> branches() throws SQLException {
        List<Branch> branches = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT name, step, is_current FROM branches ORDER BY name")) {
            while (row.next()) {
                branches.add(new Branch(row.getString(1), row.getLong(2), row.getBoolean(3)));
            }
        }
        return branches;
    }

    /** The steps of all branches from a number on, oldest first. */
    List<Step> stepsFrom(long first) throws SQLException {
        List<Step> steps = new ArrayList<>();
        try (PreparedStatement statement = prepare("SELECT * FROM steps WHERE id >= ? ORDER BY id", first);
                ResultSet row = statement.executeQuery()) {
            while (row.next()) {
                steps.add(new Step(
                        row.getLong("id"),
                        row.getLong("parent"),
                        row.getString("author"),
                        Instant.parse(row.getString("time")),
                        change(row.getString("kind"), row.getString("change"))));
            }
        }
        return List.copyOf(steps);
    }

    Step insert(long parent, String author, Change change) throws SQLException {
        Step step = new Step(
                number("SELECT max(id) FROM steps") + 1,
                parent,
                author,
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                change);
        update(
                "INSERT INTO steps VALUES (?, nullif(?, 0), ?, ?, ?, ?)",
                step.id(),
                parent,
                author,
                step.time().toString(),
                step.kind(),
                JSON.valueToTree(change).toString());
        return step;
    }

    /** Points a branch at a step, and makes the branch if it is new. */
    void point(String branch, long step) throws SQLException {
        update(
                "INSERT INTO branches VALUES (?, nullif(?, 0), 0) ON CONFLICT (name) DO UPDATE SET step = excluded.step",
                branch,
                step);
    }

    void makeCurrent(String branch) throws SQLException {
        update("UPDATE branches SET is_current = 0");
        update("UPDATE branches SET is_current = 1 WHERE name = ?", branch);
    }

    void delete(String branch) throws SQLException {
        update("DELETE FROM branches WHERE name = ?", branch);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static Change change(String kind, String json) throws SQLException {
        Class<?> type = KINDS.get(kind);
        if (type == null) {
            throw new SQLException("a step has the unknown kind " + kind);
        }
        try {
            return (Change) JSON.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new SQLException("a step of the kind " + kind + " is damaged", e);
        }
    }

    private void update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            statement.executeUpdate();
        }
    }

    private PreparedStatement prepare(String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int at = 0; at < values.length; at++) {
            statement.setObject(at + 1, values[at]);
        }
        return statement;
    }

    private void execute(String script) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }

    /** The query's one value; NULL reads as 0. */
    private long number(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }
}
