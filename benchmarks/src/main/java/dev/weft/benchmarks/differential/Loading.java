package dev.weft.benchmarks.differential;

import static java.util.stream.Collectors.joining;

import com.mongodb.client.MongoDatabase;
import io.r2dbc.spi.ConnectionFactories;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.bson.BsonDateTime;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import reactor.core.publisher.Flux;

/** Puts a generated table into each kind of store. */
final class Loading {
    private Loading() {}

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static List<String> declarations(Table table) {
        return table.columns().stream()
                .map(column -> column.declaration(table.store()))
                .toList();
    }

    static void intoPostgres(Connection connection, String name, List<String> columns, Table table)
            throws SQLException, IOException {
        execute(connection, "CREATE TABLE " + name + " (" + String.join(", ", columns) + ")");
        connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + name + " FROM STDIN (FORMAT csv, HEADER)", new StringReader(csv(table)));
        for (Attribute column : table.columns()) {
            if (column.isKey()) {
                execute(connection, "CREATE INDEX ON " + name + " (" + column.label() + ")");
            }
        }
        execute(connection, "ANALYZE " + name);
    }

    static void intoSqlite(Connection connection, Table table) throws SQLException {
        execute(connection, "CREATE TABLE " + table.name() + " (" + String.join(", ", declarations(table)) + ")");
        String places = String.join(", ", Collections.nCopies(table.columns().size(), "?"));
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO " + table.name() + " VALUES (" + places + ")")) {
            for (List<@Nullable Object> row : table.values()) {
                for (int i = 0; i < row.size(); i++) {
                    Object value = row.get(i);
                    insert.setObject(i + 1, value == null || value instanceof Boolean ? value : text(value));
                }
                insert.executeUpdate();
            }
        }
    }

    /** Runs statements on a MariaDB server. */
    static void execute(URI mariaDb, List<String> statements) {
        Flux.usingWhen(
                        ConnectionFactories.get("r2dbc:" + mariaDb).create(),
                        connection -> Flux.fromIterable(statements)
                                .concatMap(
                                        sql -> connection.createStatement(sql).execute())
                                .concatMap(result -> result.getRowsUpdated()),
                        connection -> connection.close())
                .blockLast();
    }

    static void intoMariaDb(URI server, String name, Table table) {
        List<String> statements =
                new ArrayList<>(List.of("CREATE TABLE " + name + " (" + String.join(", ", declarations(table)) + ")"));
        if (table.rows() > 0) {
            statements.add(table.values().stream()
                    .map(row -> row.stream().map(Loading::mariaDbLiteral).collect(joining(",", "(", ")")))
                    .collect(joining(",", "INSERT INTO " + name + " VALUES ", "")));
        }
        execute(server, statements);
    }

    private static String mariaDbLiteral(@Nullable Object value) {
        return value == null || value instanceof Boolean
                ? String.valueOf(value)
                : "'" + text(value).replace("\\", "\\\\").replace("'", "''") + "'";
    }

    /** The collection ignores case and accents, a NULL is often a missing field, and whole numbers vary in type. */
    static void intoMongo(MongoDatabase database, Table table, Dice dice) {
        database.runCommand(new Document("create", table.name())
                .append("collation", Document.parse("{locale: 'en', strength: 1}")));
        List<Document> documents = new ArrayList<>();
        for (List<@Nullable Object> row : table.values()) {
            Document document = new Document();
            for (int i = 0; i < row.size(); i++) {
                Object value = row.get(i);
                if (value != null || dice.percent(50)) {
                    document.put(table.columns().get(i).label(), value == null ? null : bson(value, dice));
                }
            }
            documents.add(document);
        }
        database.getCollection(table.name()).insertMany(documents);
    }

    private static Object bson(Object value, Dice dice) {
        if (value instanceof Number number && number.doubleValue() == number.intValue() && dice.percent(50)) {
            return number.intValue();
        } else if (value instanceof LocalDate date) {
            return bson(date.atStartOfDay(), dice);
        }
        return value instanceof LocalDateTime time
                ? new BsonDateTime(time.toInstant(ZoneOffset.UTC).toEpochMilli())
                : value;
    }

    static void intoFolder(Path folder, Table table) throws IOException {
        Files.writeString(folder.resolve(table.name() + ".csv"), csv(table));
    }

    private static String csv(Table table) {
        StringBuilder csv =
                new StringBuilder(table.columns().stream().map(Attribute::label).collect(joining(",", "", "\n")));
        for (List<@Nullable Object> row : table.values()) {
            csv.append(row.stream().map(Loading::field).collect(joining(",", "", "\n")));
        }
        return csv.toString();
    }

    /** Quotes only what needs it: where all text is quoted, {@code ""} may as well stand for NULL. */
    private static String field(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        String text = text(value);
        return text.matches("[^\",\r\n]+") ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    private static String text(Object value) {
        if (value instanceof List<?> elements) {
            return elements.stream().map(String::valueOf).collect(joining(",", "{", "}"));
        } else if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }
}
