package dev.weft.mediator.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.sqlite.SQLiteConfig;

/** The history itself, with the other files in one more table. So the backup also serves as a {@code history.db}. */
final class SqliteArchive implements Archive {
    @Override
    public void pack(Path history, Map<String, byte[]> files) throws SQLException {
        try (Connection connection = connect(history, false);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                    DROP TABLE IF EXISTS backup_files;
                    CREATE TABLE backup_files (name TEXT PRIMARY KEY, content BLOB NOT NULL)""");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO backup_files VALUES (?, ?)")) {
                for (Map.Entry<String, byte[]> file : files.entrySet()) {
                    insert.setString(1, file.getKey());
                    insert.setBytes(2, file.getValue());
                    insert.executeUpdate();
                }
            }
        }
    }

    @Override
    public boolean isBackup(Path file) {
        try (Connection connection = connect(file, true);
                Statement statement = connection.createStatement()) {
            return statement.execute("SELECT name FROM backup_files, steps LIMIT 0");
        } catch (SQLException other) {
            return false;
        }
    }

    @Override
    public Map<String, byte[]> unpack(Path backup, Path history, Set<String> names) throws IOException, SQLException {
        try (OutputStream out = Files.newOutputStream(history)) {
            Files.copy(backup, out);
        }
        Map<String, byte[]> files = new HashMap<>();
        try (Connection connection = connect(history, false);
                Statement statement = connection.createStatement()) {
            try (ResultSet row = statement.executeQuery("SELECT name, content FROM backup_files")) {
                while (row.next()) {
                    files.put(row.getString(1), row.getBytes(2));
                }
            }
            statement.executeUpdate("DROP TABLE backup_files");
        }
        files.keySet().retainAll(names);
        return files;
    }

    private static Connection connect(Path file, boolean readOnly) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(readOnly);
        if (!readOnly) {
            // The file is nobody's yet, and is thrown away if anything fails.
            config.setJournalMode(SQLiteConfig.JournalMode.OFF);
        }
        return config.createConnection("jdbc:sqlite:" + file.toUri());
    }
}
