package dev.weft.integration.sources;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.weft.integration.servers.HsqlDatabase;
import dev.weft.integration.servers.MariaDbDatabase;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.integration.servers.TrinoTestCatalog;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.bson.BsonDateTime;
import org.bson.Document;
import org.bson.types.Decimal128;

/**
 * The kinds of source, each able to hold {@link TestTable}s. Where a store lets text compare otherwise than by code
 * point, it is set up to.
 */
enum Store {
    POSTGRESQL {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws SQLException {
            PostgresDatabase database = new PostgresDatabase();
            for (TestTable table : tables) {
                database.execute(script(table, type -> switch (type) {
                    case "text" -> "text COLLATE \"en-US-x-icu\"";
                    case "double" -> "float8";
                    case "decimal" -> "numeric(10,2)";
                    default -> type;
                }));
            }
            return new Loaded(database.location(), database);
        }
    },
    MONGODB {
        @Override
        Loaded load(Path folder, List<TestTable> tables) {
            MongoDbDatabase database = new MongoDbDatabase();
            for (TestTable table : tables) {
                database.database()
                        .runCommand(new Document("create", table.name())
                                .append("collation", Document.parse("{locale: 'en', strength: 1}")));
                List<Document> documents = new ArrayList<>();
                for (List<String> row : table.values()) {
                    documents.add(document(table, row, documents.size() % 2 == 0));
                }
                database.database().getCollection(table.name()).insertMany(documents);
            }
            return new Loaded(database.location(), database);
        }
    },
    MARIADB {
        @Override
        Loaded load(Path folder, List<TestTable> tables) {
            MariaDbDatabase database = new MariaDbDatabase();
            for (TestTable table : tables) {
                String script = script(table, type -> switch (type) {
                    case "text" -> "varchar(200)";
                    case "decimal" -> "decimal(10,2)";
                    case "boolean" -> "bit";
                    // Its timestamp starts in 1970.
                    case "timestamptz" -> "datetime(6)";
                    default -> type;
                });
                database.execute(script.replaceAll("'(true|false)'", "$1").replaceAll("(:[\\d.]+)Z'", "$1'"));
            }
            return new Loaded(database.location(), database);
        }
    },
    SQLITE {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws SQLException {
            Path file = folder.resolve("store.db");
            try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                    Statement statement = connection.createStatement()) {
                for (TestTable table : tables) {
                    String script = script(table, type -> switch (type) {
                        case "text" -> "text COLLATE NOCASE";
                        case "decimal" -> "numeric(10,2)";
                        default -> type;
                    });
                    statement.executeUpdate(script.replace("'true'", "1").replace("'false'", "0"));
                }
            }
            return new Loaded(file.toString(), () -> {});
        }
    },
    TRINO {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws SQLException {
            TrinoTestCatalog catalog = TrinoTestCatalog.memory();
            for (TestTable table : tables) {
                catalog.execute(trinoTable(table));
            }
            return new Loaded(catalog.location(), catalog);
        }
    },
    JDBC {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws SQLException {
            HsqlDatabase database = new HsqlDatabase(folder);
            database.execute(tables.stream()
                    .map(table -> script(table, type -> switch (type) {
                                case "text" -> "varchar(200) COLLATE SQL_TEXT_UCC";
                                case "decimal" -> "decimal(10,2)";
                                case "timestamptz" -> "timestamp with time zone";
                                default -> type;
                            })
                            .replaceAll("T([\\d:.]+)Z'", " $1+00:00'"))
                    .flatMap(script -> Stream.of(script.split("; (?=INSERT INTO)", 2)))
                    .toList());
            return new Loaded(database.location(), () -> {});
        }
    },
    FILES {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws IOException {
            for (TestTable table : tables) {
                List<String> lines = new ArrayList<>(List.of(csvLine(table.names())));
                table.values().forEach(row -> lines.add(csvLine(row)));
                Files.write(folder.resolve(table.name() + ".csv"), lines);
            }
            return new Loaded(folder.toString(), () -> {});
        }
    },
    GZIPPED_PARTS {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws IOException {
            for (TestTable table : tables) {
                Path parts = Files.createDirectory(folder.resolve(table.name()));
                List<List<List<String>>> halves =
                        Lists.partition(table.values(), (table.values().size() + 1) / 2);
                for (int part = 0; part < halves.size(); part++) {
                    String text = Stream.concat(Stream.of(table.names()), halves.get(part).stream())
                            .map(Store::csvLine)
                            .collect(joining("\n"));
                    try (OutputStream bytes =
                            new GZIPOutputStream(Files.newOutputStream(parts.resolve("part-" + part + ".csv.gz")))) {
                        bytes.write(text.getBytes(StandardCharsets.UTF_8));
                    }
                }
            }
            return new Loaded(folder.toString(), () -> {});
        }
    },
    JSON {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws IOException {
            for (TestTable table : tables) {
                Files.writeString(
                        folder.resolve(table.name() + ".json"),
                        "{\"data\": [" + String.join(",", TableFormats.records(table)) + "]}");
            }
            return new Loaded(folder.toString(), () -> {});
        }
    },
    JSON_LINES {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws IOException {
            for (TestTable table : tables) {
                Files.write(folder.resolve(table.name() + ".jsonl"), TableFormats.records(table));
            }
            return new Loaded(folder.toString(), () -> {});
        }
    },
    XLSX {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws IOException {
            for (TestTable table : tables) {
                TableFormats.workbook(table, folder.resolve(table.name() + ".xlsx"));
            }
            return new Loaded(folder.toString(), () -> {});
        }
    },
    PARQUET {
        @Override
        Loaded load(Path folder, List<TestTable> tables) throws SQLException {
            for (TestTable table : tables) {
                TableFormats.duckDb(script(table, type -> type.equals("decimal") ? "decimal(10,2)" : type) + "; COPY "
                        + quoted(table.name(), "\"") + " TO "
                        + quoted(folder.resolve(table.name() + ".parquet").toString(), "'"));
            }
            return new Loaded(folder.toString(), () -> {});
        }
    };

    boolean isDatabase() {
        return this == POSTGRESQL || this == MONGODB || this == MARIADB || this == SQLITE || this == TRINO;
    }

    /** The name that the store gives a table or column that was made with this one. */
    String spelt(String name) {
        return this == TRINO ? name.toLowerCase(Locale.ROOT) : name;
    }

    record Loaded(String location, AutoCloseable database) {}

    /** Skips the test if the store needs a server and there is none. */
    abstract Loaded load(Path folder, List<TestTable> tables) throws IOException, SQLException;

    private static String quoted(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }

    private static String script(TestTable table, UnaryOperator<String> nativeType) {
        String name = quoted(table.name(), "\"");
        String columns = IntStream.range(0, table.columns().size())
                .mapToObj(i -> quoted(table.names().get(i), "\"") + " "
                        + nativeType.apply(table.types().get(i)))
                .collect(joining(", "));
        String rows = table.values().stream()
                .map(row -> row.stream()
                        .map(value -> value.equals(TestTable.NULL) ? "NULL" : quoted(value, "'"))
                        .collect(joining(", ", "(", ")")))
                .collect(joining(", "));
        return "CREATE TABLE " + name + " (" + columns + "); INSERT INTO " + name + " VALUES " + rows;
    }

    /** The rows travel as one text, since Trino takes long to plan a long {@code VALUES}. */
    private static String trinoTable(TestTable table) {
        List<String> columns = new ArrayList<>();
        for (int i = 0; i < table.columns().size(); i++) {
            String text = "nullif(split(line, '|')[" + (i + 1) + "], '" + TestTable.NULL + "')";
            String value = switch (table.types().get(i)) {
                case "text" -> text;
                case "decimal" -> "CAST(" + text + " AS decimal(10,2))";
                case "timestamptz" -> "from_iso8601_timestamp(" + text + ") AT TIME ZONE 'Asia/Kathmandu'";
                default -> "CAST(" + text + " AS " + table.types().get(i) + ")";
            };
            columns.add(value + " AS " + quoted(table.names().get(i), "\""));
        }
        String lines = table.values().stream().map(row -> String.join("|", row)).collect(joining("\n"));
        return "CREATE TABLE " + quoted(table.name(), "\"") + " AS SELECT " + String.join(", ", columns)
                + " FROM UNNEST(split(CAST(" + quoted(lines, "'") + " AS varchar), chr(10))) AS t(line)";
    }

    private static String csvLine(List<String> values) {
        return values.stream()
                .map(value ->
                        value.equals(TestTable.NULL) ? "" : value.matches("[\\w ]+") ? value : quoted(value, "\""))
                .collect(joining(","));
    }

    private static Document document(TestTable table, List<String> row, boolean storesNull) {
        Document document = new Document();
        for (int i = 0; i < row.size(); i++) {
            String value = row.get(i);
            if (!value.equals(TestTable.NULL)) {
                document.put(table.names().get(i), bson(value, table.types().get(i)));
            } else if (storesNull) {
                document.put(table.names().get(i), null);
            }
        }
        return document;
    }

    private static Object bson(String value, String type) {
        return switch (type) {
            case "bigint" -> Long.valueOf(value);
            case "double" -> Double.valueOf(value);
            case "decimal" -> Decimal128.parse(value);
            case "boolean" -> Boolean.valueOf(value);
            case "date" -> new BsonDateTime(Instant.parse(value + "T00:00:00Z").toEpochMilli());
            case "timestamptz" -> new BsonDateTime(Instant.parse(value).toEpochMilli());
            default -> value;
        };
    }
}
