package dev.weft.adapters.sqlite;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.inference.FileStamp;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.write.WriteFailures;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** The file of a source. Opening it is cheap, so each piece of work has a connection of its own. */
record DatabaseFile(SourceConfig config) {
    static final String URL_START = "jdbc:sqlite:";
    private static final int LOCK_PATIENCE_MILLIS = 10_000;
    private static final int STEPS_BETWEEN_CHECKS = 10_000;

    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    /** Does the work in one transaction, so that all of it sees the same rows. */
    <T> T read(Cancellation cancellation, Work<T> work) {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setReadOnly(true);
        try {
            return open(settings, cancellation, work);
        } catch (SQLException e) {
            cancellation.check();
            throw new WeftException(ErrorCode.SOURCE_FAILED, "Cannot read source " + config + ": " + reason(e), e);
        }
    }

    /** Does the work in one transaction that keeps other writers out from its start, and commits it. */
    <T> T write(Cancellation cancellation, Work<T> work) {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        settings.enforceForeignKeys(true);
        try {
            return open(settings, cancellation, connection -> {
                T result = work.on(connection);
                // The driver's commit() would at once begin the next transaction, which may fail.
                connection.setAutoCommit(true);
                return result;
            });
        } catch (SQLException e) {
            cancellation.check();
            throw WriteFailures.refused("to " + config, reason(e), WriteFailures.ROLLED_BACK, e);
        }
    }

    private <T> T open(SQLiteConfig settings, Cancellation cancellation, Work<T> work) throws SQLException {
        settings.setBusyTimeout(LOCK_PATIENCE_MILLIS);
        // The driver's own limit, a million bytes, is less than a batch of join keys.
        settings.setPragma(SQLiteConfig.Pragma.LIMIT_SQL_LENGTH, String.valueOf(Integer.MAX_VALUE));
        try (Connection connection = settings.createConnection(URL_START + path().toUri())) {
            connection.setAutoCommit(false);
            ProgressHandler.setHandler(connection, STEPS_BETWEEN_CHECKS, new ProgressHandler() {
                @Override
                protected int progress() {
                    return cancellation.isCancelled() ? 1 : 0;
                }
            });
            return work.on(connection);
        }
    }

    /** SQLite keeps no record for each table, so a write to any changes the version of all. */
    TableVersion version() {
        try {
            Path file = path().toRealPath();
            Path log = file.resolveSibling(file.getFileName() + "-wal");
            return TableVersion.of(FileStamp.of(file) + (log.toFile().length() > 0 ? " " + FileStamp.of(log) : ""));
        } catch (IOException changedMeanwhile) {
            return TableVersion.UNKNOWN;
        }
    }

    /** The path in the location, whether or not a file is there. */
    Path named() {
        return config.location().startsWith(URL_START) ? pathInUrl() : Path.of(config.location());
    }

    private Path path() {
        Path path = named();
        if (!path.isAbsolute()) {
            throw invalidArgument(
                    "Source " + config + " would name another file from each folder. Give an absolute path, or the"
                            + " path without " + URL_START + " before it.");
        }
        if (!Files.isRegularFile(path)) {
            throw new WeftException(
                    ErrorCode.SOURCE_UNREACHABLE,
                    "Cannot read source " + config + ": there is no such file. Check the path.");
        }
        return path;
    }

    /** Parameters are dropped: some would open the file for writing. */
    private Path pathInUrl() {
        String text = config.location().substring(URL_START.length()).replaceFirst("\\?.*", "");
        try {
            return text.startsWith("file:/") ? Path.of(URI.create(text)) : Path.of(text.replaceFirst("^file:", ""));
        } catch (IllegalArgumentException e) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT, "Source " + config + " names no file. Give the file's path.", e);
        }
    }

    static String reason(SQLException failure) {
        return switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode())) {
            case SQLITE_NOTADB -> "the file is not a SQLite database, or is encrypted.";
            case SQLITE_BUSY -> "another program keeps it locked. Try again when that has finished.";
            case SQLITE_CANTOPEN -> "the file cannot be opened. Check its permissions, and its folder's.";
            case SQLITE_CONSTRAINT -> String.valueOf(failure.getMessage()).replaceFirst("(?s)^[^(]*\\((.*)\\)$", "$1");
            default -> String.valueOf(failure.getMessage());
        };
    }
}
