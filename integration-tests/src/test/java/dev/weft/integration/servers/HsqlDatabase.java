package dev.weft.integration.servers;

import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.hsqldb.jdbc.JDBCDriver;

/** A database in files, of a kind that Weft knows nothing of. It is open only while someone is connected. */
public record HsqlDatabase(Path folder) {
    public static final String SCHEME = "jdbc:hsqldb:";
    public static final String PASSWORD = "open@sesame";

    /** The jar that a user would give with {@code --driver}. */
    public static Path driver() {
        return Path.of(URI.create(JDBCDriver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }

    /** What a user would give {@code weft add}, password included. */
    public String location() {
        return SCHEME + "file:" + folder.resolve("db") + ";user=ann;password=" + PASSWORD
                + ";shutdown=true;hsqldb.lock_file=false";
    }

    public void execute(List<String> statements) throws SQLException {
        try (Connection connection = new JDBCDriver().connect(location(), new Properties());
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }
}
