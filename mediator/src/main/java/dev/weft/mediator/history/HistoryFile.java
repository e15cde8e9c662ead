package dev.weft.mediator.history;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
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

    private final Path file;
    private final Connection connection;

    private HistoryFile(Path file, Connection connection) {
        this.file = file;
        this.connection = connection;
    }

    static HistoryFile open(Path file) throws SQLException {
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
    void begin() throws SQLException {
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

    long head() throws SQLException {
        return number("SELECT step FROM branches WHERE is_current");
    }

    String branch() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT name FROM branches WHERE is_current")) {
            row.next();
            return row.getString(1);
        }
    }

    List<Step> steps() throws SQLException {
        List<Step> steps = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("""
                        WITH RECURSIVE way(id) AS (
                            SELECT step FROM branches WHERE is_current
                            UNION SELECT parent FROM steps JOIN way USING (id))
                        SELECT id, parent, author, time, kind, change FROM steps
                        WHERE id IN way OR kind = 'pin-key' ORDER BY id""")) {
            while (row.next()) {
                steps.add(new Step(
                        row.getLong("id"),
                        row.getLong("parent"),
                        row.getString("author"),
                        Instant.parse(row.getString("time")),
                        change(row.getString("kind"), row.getString("change"))));
            }
        }
        return steps;
    }

    Step insert(String author, Change change) throws SQLException {
        Step step = new Step(
                number("SELECT max(id) FROM steps") + 1,
                head(),
                author,
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                change);
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO steps VALUES (?, nullif(?, 0), ?, ?, ?, ?)")) {
            insert.setLong(1, step.id());
            insert.setLong(2, step.parent());
            insert.setString(3, author);
            insert.setString(4, step.time().toString());
            insert.setString(5, step.kind());
            insert.setString(6, JSON.valueToTree(change).toString());
            insert.executeUpdate();
        }
        return step;
    }

    void moveBranch(Step step) throws SQLException {
        try (PreparedStatement update = connection.prepareStatement("UPDATE branches SET step = ? WHERE is_current")) {
            update.setLong(1, step.id());
            update.executeUpdate();
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static Change change(String kind, String json) throws SQLException {
        for (Class<?> type : Change.class.getPermittedSubclasses()) {
            if (Step.kindOf(type).equals(kind)) {
                try {
                    return (Change) JSON.readValue(json, type);
                } catch (JsonProcessingException e) {
                    throw new SQLException("a step of the kind " + kind + " is damaged", e);
                }
            }
        }
        throw new SQLException("a step has the unknown kind " + kind);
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
