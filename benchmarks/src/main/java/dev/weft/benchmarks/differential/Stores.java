package dev.weft.benchmarks.differential;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.EngineChoice;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Generated tables in seven sources of one workspace, and the same tables in one PostgreSQL database, the reference,
 * where each source is a schema. Closing drops the databases.
 */
public final class Stores implements AutoCloseable {
    private final String prefix = "weft_" + UUID.randomUUID().toString().replace("-", "") + "_";
    private final URI postgres;
    private final URI mongo;
    private final URI mariaDb;
    private final URI trino;
    private final Catalogs catalogs;
    private final Path folder;
    private final Weft weft;
    private final List<Table> tables = new ArrayList<>();
    private final List<String> databases = new ArrayList<>();

    /** Takes each server's URL from its variable, such as {@code WEFT_TEST_TRINO}. Its user may create databases. */
    public Stores(Function<String, URI> servers, Path folder) {
        this.postgres = servers.apply("WEFT_TEST_POSTGRESQL");
        this.mongo = servers.apply("WEFT_TEST_MONGODB");
        this.mariaDb = servers.apply("WEFT_TEST_MARIADB");
        this.trino = servers.apply("WEFT_TEST_TRINO");
        this.catalogs = new Catalogs(trino);
        this.folder = folder;
        this.weft = Weft.open(folder.resolve("workspace"));
    }

    public void load(long seed) throws SQLException, IOException {
        Dice dice = new Dice(seed);
        create("reference", "LC_COLLATE 'C' LC_CTYPE 'C.UTF-8'");
        try (Connection reference = reference()) {
            for (Store store : Store.values()) {
                List<Table> common = Table.common(store, dice);
                tables.addAll(common);
                List<Table> all = Stream.concat(common.stream(), Table.ofLongTexts(store).stream())
                        .toList();
                weft.add(store.source(), fill(store, all, dice), new Cancellation())
                        .close();
                Loading.execute(reference, "CREATE SCHEMA " + store.source());
                for (Table table : all) {
                    Loading.intoPostgres(reference, table.qualified(), columnsAsRead(table), table);
                }
            }
        }
        nameCatalogs();
        // These keep no statistics, and without any the planner never has them aggregate early.
        weft.profile(List.of(Store.MONGO.source(), Store.LITE.source()), false, Progress.NONE, new Cancellation())
                .close();
    }

    private void nameCatalogs() throws IOException {
        Path settings = folder.resolve("workspace/weft.yaml");
        Files.writeString(
                settings,
                Files.readString(settings)
                        .replaceAll("(?m)^( +)(pg1|pg2|maria):\n", "$0$1$1catalog: " + prefix + "$2\n"));
    }

    /** Returns the source's location. */
    private String fill(Store store, List<Table> all, Dice dice) throws SQLException, IOException {
        switch (store) {
            case PG1, PG2, TRINO -> {
                create(
                        store.source(),
                        store == Store.PG2 ? "LOCALE 'C' LOCALE_PROVIDER icu ICU_LOCALE 'tr'" : "LOCALE 'C'");
                try (Connection connection = connect(prefix + store.source())) {
                    Loading.execute(
                            connection,
                            "CREATE EXTENSION citext; CREATE TYPE colour AS ENUM "
                                    + Attribute.COLOURS.stream().collect(joining("', '", "('", "')")));
                    for (Table table : all) {
                        Loading.intoPostgres(connection, table.name(), Loading.declarations(table), table);
                    }
                }
                catalogs.add(postgres, prefix + store.source());
                return location(store == Store.TRINO ? trino : postgres, store);
            }
            case MARIA -> {
                String database = prefix + store.source();
                Loading.execute(mariaDb, List.of("CREATE DATABASE " + database + " CHARACTER SET utf8mb4"));
                all.forEach(table -> Loading.intoMariaDb(mariaDb, database + "." + table.name(), table));
                catalogs.add(mariaDb, database);
                return location(mariaDb, store);
            }
            case MONGO -> {
                try (MongoClient client = MongoClients.create(mongo.toString())) {
                    all.forEach(table -> Loading.intoMongo(client.getDatabase(prefix + store.source()), table, dice));
                }
                return location(mongo, store);
            }
            case LITE -> {
                Path file = folder.resolve("lite.db");
                try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
                    connection.setAutoCommit(false);
                    for (Table table : all) {
                        Loading.intoSqlite(connection, table);
                    }
                    connection.commit();
                }
                return file.toString();
            }
            default -> {
                Path files = Files.createDirectories(folder.resolve("csv"));
                for (Table table : all) {
                    Loading.intoFolder(files, table);
                }
                return files.toString();
            }
        }
    }

    /** The reference has the types that Weft shows its user, but every digit of the generated values. */
    private List<String> columnsAsRead(Table table) {
        String names = table.columns().stream().map(Attribute::label).collect(joining(", "));
        try (Result result =
                weft.sql("SELECT " + names + " FROM " + table.qualified() + " LIMIT 0", new Cancellation())) {
            return result.fields().stream()
                    .map(field -> field.name() + " "
                            + switch (field.type().kind()) {
                                case DECIMAL -> "numeric";
                                case DOUBLE -> "float8";
                                default -> field.type().toString();
                            })
                    .toList();
        }
    }

    private String location(URI server, Store store) {
        return server.getScheme() + "://" + server.getRawAuthority() + "/" + prefix + store.source()
                + (server.getRawQuery() == null ? "" : "?" + server.getRawQuery());
    }

    private void create(String name, String locale) throws SQLException {
        administer("CREATE DATABASE " + prefix + name + " TEMPLATE template0 ENCODING 'UTF8' " + locale);
        databases.add(prefix + name);
    }

    private void administer(String sql) throws SQLException {
        try (Connection connection = connect(postgres.getPath().substring(1))) {
            Loading.execute(connection, sql);
        }
    }

    private Connection connect(String database) throws SQLException {
        List<String> login = Splitter.on(':').limit(2).splitToList(postgres.getUserInfo());
        String address = postgres.getRawAuthority().replaceFirst(".*@", "");
        Connection connection = DriverManager.getConnection(
                "jdbc:postgresql://" + address + "/" + database, login.get(0), login.get(1));
        Loading.execute(connection, "SET TIME ZONE 'UTC'; SET jit = off");
        return connection;
    }

    /** A new connection, which the caller closes. */
    Connection reference() throws SQLException {
        return connect(prefix + "reference");
    }

    public Weft weft() {
        return weft;
    }

    Weft weft(Mode mode) {
        return mode == Mode.ENGINE ? weft.on(EngineChoice.of(trino.toString())) : weft;
    }

    List<Table> tables() {
        return tables;
    }

    @Override
    public void close() throws SQLException {
        weft.close();

        for (String database : databases) {
            administer("DROP DATABASE " + database + " WITH (FORCE)");
        }
        try (MongoClient client = MongoClients.create(mongo.toString())) {
            client.getDatabase(prefix + Store.MONGO.source()).drop();
        }
        catalogs.close();
        Loading.execute(mariaDb, List.of("DROP DATABASE IF EXISTS " + prefix + Store.MARIA.source()));
    }
}
