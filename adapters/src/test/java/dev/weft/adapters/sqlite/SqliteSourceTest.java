package dev.weft.adapters.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.source.CollectedRows;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteSourceTest {
    private static final TableName TABLE = TableName.of("shop", "t");

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("my shop #1.data");
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + file());
    }

    private void execute(String script) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
    }

    private Source open(String location) {
        return SourceProvider.of(location)
                .open(new SourceConfig("shop", location, null, Selection.ALL, Map.of(), folder.resolve("cache")));
    }

    private Source open() {
        return open(file().toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INTEGER       | (1), (NULL)                  | bigint        | [[1], [null]]
            INTEGER       | (1), (2.5)                   | double        | [[1.0], [2.5]]
            INTEGER       | (1), (''), ('N/A')           | bigint        | [[1], [null], [null]]
            INTEGER       | (1), ('many')                | text          | [[1], [many]]
            TEXT          | (1), ('N/A')                 | text          | [[1], [N/A]]
            NUMERIC(10,2) | (0.99), (2)                  | decimal(10,2) | [[0.99], [2.00]]
            DECIMAL(4,1)  | (0.125)                      | decimal(4,3)  | [[0.125]]
            BOOLEAN       | (0), (1)                     | boolean       | [[false], [true]]
            BOOLEAN       | (0), (2)                     | bigint        | [[0], [2]]
            DATE          | ('2024-02-29')               | date          | [[2024-02-29]]
            DATE          | (NULL)                       | date          | [[null]]
            DATE          | ('29.02.2024')               | text          | [[29.02.2024]]
            DATETIME      | ('2024-03-31 02:30:00')      | timestamp     | [[2024-03-31T02:30]]
            DATETIME      | (1711852200)                 | bigint        | [[1711852200]]
            BLOB          | (x'00ff'), ('a')             | text          | [[\\x00ff], [a]]
            ``            | ('00501'), (10001)           | text          | [[00501], [10001]]
            """)
    void settlesTypesFromWhatIsStored(String declared, String values, String type, String rows) throws SQLException {
        execute("CREATE TABLE t (v " + declared + "); INSERT INTO t VALUES " + values);
        Source source = open();

        assertThat(source.describe(TABLE, new Cancellation()).columns().get(0).type())
                .hasToString(type);
        assertThat(CollectedRows.of(source, CollectedRows.scan(source, TABLE))).hasToString(rows);
    }

    @Test
    void reportsDeclaredKeys() throws SQLException {
        execute("""
                CREATE TABLE Parent (A INT, B INT, PRIMARY KEY (B, A));
                CREATE TABLE t (id INTEGER PRIMARY KEY AUTOINCREMENT, x INT, y INT REFERENCES gone (id),
                  FOREIGN KEY (x, y) REFERENCES PARENT, FOREIGN KEY (Y) REFERENCES parent (a))""");
        open().describe(TABLE, new Cancellation());
        TableSchema cached = open().describe(TABLE, new Cancellation());
        TableName parent = TableName.of("shop", "Parent");

        assertThat(open().tables(new Cancellation())).containsExactly(parent, TABLE);
        assertThat(cached.primaryKey()).containsExactly("id");
        assertThat(cached.foreignKeys())
                .containsExactly(
                        new ForeignKey(List.of("x", "y"), parent, List.of("B", "A")),
                        new ForeignKey(List.of("y"), parent, List.of("A")));
    }

    @Test
    void seesWritesThatAreStillInTheLog() throws SQLException {
        try (Connection writer = connect();
                Statement statement = writer.createStatement()) {
            statement.execute("PRAGMA journal_mode = WAL");
            statement.executeUpdate("CREATE TABLE t (v INT); INSERT INTO t VALUES (1)");
            Source source = open("jdbc:sqlite:" + file());
            RelNode plan = CollectedRows.scan(source, TABLE);
            TableVersion before = source.version(TABLE, new Cancellation());
            statement.execute("UPDATE t SET v = 1.5");

            assertThat(source.version(TABLE, new Cancellation()).isUnchangedSince(before))
                    .isFalse();
            assertThatThrownBy(() -> CollectedRows.of(source, plan)).isInstanceOf(SchemaChange.class);
            assertThat(CollectedRows.of(source, CollectedRows.scan(source, TABLE)))
                    .containsExactly(List.of(1.5));
        }
    }

    @Test
    void neverMakesAFile() throws IOException {
        Path missing = folder.resolve("missing.db");
        Path other = Files.writeString(folder.resolve("other.db"), "not a database, though named as one");

        assertThatThrownBy(open("jdbc:sqlite:" + missing + "?mode=rwc")::check).hasMessageContaining("no such file");
        assertThatThrownBy(open(other.toString())::check).hasMessageContaining("not a SQLite database");
        assertThat(missing).doesNotExist();
    }
}
