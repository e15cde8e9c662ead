package dev.weft.integration.cleaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.EngineWorkspace;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Any plan gives the answer of cleaning everything first. For random rules, corrections and data, the whole table is
 * cleaned with no rewrite and loaded into PostgreSQL, which then answers the queries that Weft plans its own way.
 */
class CleaningLawTest {
    private static final int ROWS = 150;
    private static final int QUERIES = 8;
    private static final List<String> CITIES = List.of("Arnhem", "Bergen", "Bergan", "Coimbra", "Évora");
    private static final List<String> SLIPS = List.of("Arnhme", "Arnem", "Bergin", "Coimbr", "Evora", "Nowhere", "");

    private static final List<String> RULES = List.of(
            "CHECK (city IN (SELECT name FROM db.cities)) REPAIR NEAREST(0.6), REMOVE",
            "CHECK (city IN (SELECT name FROM db.cities)) REPAIR NEAREST(0.8)",
            "CHECK (city IN ('Arnhem', 'Bergen', 'Coimbra')) REPAIR DEFAULT('Bergen')",
            "CHECK (city IS NOT NULL) REPAIR DEFAULT('Arnem')",
            "CHECK (qty >= 0) REPAIR SET qty = -qty",
            "CHECK (qty < 8) REPAIR REMOVE",
            "CHECK (qty <> zip) REPAIR SET zip = zip + 1, REMOVE",
            "CHECK (state <> 'x' OR qty > 3) REPAIR SET city = 'Coimbra', SET state = 'n'",
            "CHECK (code ~ '^[0-9]+$') REPAIR DEFAULT('0')",
            "CHECK (state IN ('n', 's'))",
            "UNIQUE (zip, qty, city) REPAIR RETAIN(1) BY (state DESC), REMOVE",
            "UNIQUE (zip, qty) WHERE state = 'n' REPAIR SET qty = qty + 1, REMOVE",
            "DEPENDS (zip) -> (city, state) WHERE qty > 2 REPAIR MOST_FREQUENT",
            "DEPENDS (city) -> (state) REPAIR RETAIN(2), DEFAULT('x')",
            "CHECK (city <> 'Bergen') WHERE qty > 4 REPAIR DEFAULT('Arnhem')",
            "AGGREGATE avg(qty) = 9 WITHIN 1 WHERE city = 'Bergen' REPAIR CORRECT_BIAS",
            "DISTRIBUTION (qty) UNIFORM(5, 15) WITHIN 0.2 REPAIR CORRECT_BIAS",
            "DEPENDS (zip) -> (city) REPAIR MOST_FREQUENT",
            "DEPENDS (zip) -> (state) REPAIR MOST_FREQUENT, REMOVE",
            "DEPENDS (city) -> (state) REPAIR MOST_FREQUENT",
            "DEPENDS (zip, state) -> (qty) REPAIR MOST_FREQUENT",
            "DEPENDS (qty, zip) -> (code) REPAIR REMOVE");

    private static final List<String> CONDITIONS = List.of(
            "city = 'Bergen'",
            "city = 'Arnem'",
            "city <> 'Arnhem'",
            "city IS NULL",
            "city LIKE '%r%'",
            "lower(city) = 'coimbra'",
            "city IN ('Évora', 'Coimbra')",
            "zip = 3",
            "zip > 6",
            "zip IS NULL",
            "qty BETWEEN 2 AND 5",
            "qty < 0",
            "qty = zip",
            "state = 'n'",
            "(state = 's' OR city = 'Arnhem')",
            "NOT (state = 's' AND qty > 2)",
            "id < 40",
            "code = '0'",
            "city IN (SELECT name FROM %s.cities WHERE size > 1)",
            "qty + zip > 9");

    private static final List<String> SHAPES = List.of(
            "SELECT id, city FROM %1$s.t WHERE %2$s",
            "SELECT id FROM %1$s.t WHERE %2$s AND %3$s",
            "SELECT id, zip, city, state, qty, code FROM %1$s.t WHERE %2$s AND %3$s",
            "SELECT city, count(*), sum(qty) FROM %1$s.t GROUP BY city",
            "SELECT state, count(*) FROM %1$s.t WHERE %2$s GROUP BY state",
            "SELECT id, size FROM %1$s.t JOIN %1$s.cities ON name = city WHERE %2$s",
            "SELECT name, count(id) FROM %1$s.cities LEFT JOIN %1$s.t ON name = city AND %2$s GROUP BY name",
            "SELECT id, city FROM %1$s.t JOIN (VALUES (3), (17), (40), (99)) v(n) ON n = id",
            "SELECT n, city FROM %1$s.t RIGHT JOIN (VALUES (2), (77)) v(n) ON n = zip",
            "SELECT id, state FROM %1$s.t WHERE %2$s ORDER BY id LIMIT 5",
            "SELECT name FROM %1$s.cities WHERE NOT EXISTS (SELECT FROM %1$s.t WHERE city = name AND %2$s)");

    @AutoClose
    private static PostgresDatabase database;

    @TempDir
    Path folder;

    @BeforeAll
    static void create() throws SQLException {
        database = PostgresDatabase.inCodePointOrder();
        database.execute("CREATE TABLE t (id int PRIMARY KEY, zip int, city text, state text, qty int, code text);"
                + " CREATE TABLE cities (name text, size int); CREATE SCHEMA clean; CREATE TABLE clean.t (LIKE t);"
                + " CREATE VIEW clean.cities AS TABLE cities");
        load(
                "cities",
                CITIES.stream()
                        .map(city -> List.<Object>of(city, city.length() % 3))
                        .toList());
    }

    /** The property {@code weft.seeds} asks for a longer run. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("weft.seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyPlanGivesTheAnswerOfCleaningFirst(int seed) throws SQLException {
        try (Weft weft = Weft.open(folder)) {
            weft.add("db", database.location(), new Cancellation());
            checkLaw(seed, QUERIES, weft, weft);
        }
    }

    /** The property {@code weft.trino.seeds} asks for a longer run. */
    static IntStream seedsOnTrino() {
        return IntStream.range(0, Integer.getInteger("weft.trino.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seedsOnTrino")
    void soDoesAnyPlanOnTrino(int seed) throws SQLException, IOException {
        try (EngineWorkspace workspace = new EngineWorkspace(folder)) {
            workspace.add("db", database.location());
            Weft remote = seed % 2 == 0 ? workspace.remoteWithScratch() : workspace.remote();

            checkLaw(seed, QUERIES / 2, workspace.local(), remote);

            assertThat(remote.sql("EXPLAIN TABLE db.t", new Cancellation())
                            .toList()
                            .toString())
                    .contains("sent to Trino")
                    .doesNotContain("sent to db", "Left to DuckDB");
        }
    }

    private static void checkLaw(int seed, int queries, Weft weft, Weft asked) throws SQLException {
        Random random = new Random(31L * seed + 5);
        load("t", IntStream.rangeClosed(1, ROWS).mapToObj(id -> row(id, random)).toList());
        Cancellation never = new Cancellation();
        List<String> rules = Stream.generate(() -> any(RULES, random))
                .limit(1 + random.nextInt(4))
                .toList();
        for (int at = 0; at < rules.size(); at++) {
            weft.sql("CREATE RULE r" + at + " ON db.t " + rules.get(at), never);
        }
        for (int answers = random.nextInt(4); answers > 0; answers--) {
            weft.correct(
                    "db.t",
                    String.valueOf(1 + random.nextInt(ROWS)),
                    "city",
                    any(random.nextBoolean() ? CITIES : SLIPS, random),
                    never);
        }
        String cleaning = seed % 3 == 0 ? " WITH CLEANING CONFIDENCE 0.6" : "";
        load(
                "clean.t",
                weft.sql("TABLE db.t" + cleaning, SqlOptions.DEFAULT.withPushdown(false), never)
                        .toList());

        for (int number = 0; number < queries; number++) {
            String shape = any(SHAPES, random)
                    .replace("%2$s", any(CONDITIONS, random))
                    .replace("%3$s", any(CONDITIONS, random));
            String query = inSchema(shape, "db") + cleaning;
            assertThat(texts(asked.sql(query, never).toList()))
                    .as("%s%nunder %s", query, rules)
                    .containsExactlyInAnyOrderElementsOf(texts(reference(inSchema(shape, "clean"))));
        }
    }

    private static String inSchema(String shape, String schema) {
        return shape.replace("%1$s", schema).replace("%s.", schema + ".");
    }

    private static List<Object> row(int id, Random random) {
        int zip = random.nextInt(10);
        List<Object> row = new ArrayList<>(List.of(
                id,
                zip,
                random.nextInt(5) == 0 ? any(random.nextBoolean() ? SLIPS : CITIES, random) : CITIES.get(zip % 5),
                random.nextInt(4) == 0 ? any(List.of("n", "s", "x"), random) : zip < 5 ? "n" : "s",
                random.nextInt(12) - 2,
                any(List.of("7", "12", "12", "x1"), random)));
        if (random.nextInt(4) == 0) {
            row.set(1 + random.nextInt(row.size() - 1), null);
        }
        return row;
    }

    private static String any(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> texts(List<List<Object>> rows) {
        return rows.stream().map(Object::toString).toList();
    }

    private static void load(String table, List<List<Object>> rows) throws SQLException {
        database.execute("TRUNCATE " + table);
        String values = rows.isEmpty()
                ? "1"
                : String.join(", ", Collections.nCopies(rows.get(0).size(), "?"));
        try (Connection connection = database.connect();
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO " + table + " VALUES (" + values + ")")) {
            for (List<Object> row : rows) {
                for (int at = 0; at < row.size(); at++) {
                    insert.setObject(at + 1, row.get(at));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
        database.execute("ANALYZE " + table);
    }

    private static List<List<Object>> reference(String query) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int at = 1; at <= result.getMetaData().getColumnCount(); at++) {
                    row.add(result.getObject(at));
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
