package dev.weft.integration.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.detect.Related;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.score.CellScores;
import dev.weft.cleaning.score.Scorer;
import dev.weft.cleaning.score.TableScores;
import dev.weft.index.IndexSnapshot;
import dev.weft.integration.servers.EngineWorkspace;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.integration.servers.TrinoTestCatalog;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.mediator.Weft;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.federation.ClusterUse;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.workspace.Config;
import dev.weft.mediator.workspace.Engines;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A profile on the cluster finds what a local one does, from summaries. */
class EngineProfileTest {
    /** Orders are just too many for the index to get all their labels. */
    private static final String SHOP = """
            CREATE TABLE customers AS SELECT id AS customer_id,
                CASE WHEN id % 100 = 0 THEN 'nobody' ELSE 'Box' || id % 250 || '@example.org' END AS email
            FROM generate_series(1, 300) id;
            CREATE TABLE orders AS SELECT n / 4 AS batch, n % 4 AS line,
                CASE WHEN n % 5000 = 1 THEN 7000 + n ELSE 1 + n / 4 % 300 END AS customer_id,
                (ARRAY['Größe ', 'İZMİR ', '+00'])[1 + n % 3] || n AS label
            FROM generate_series(0, 10099) n""";

    private static final String PARCELS = """
            CREATE TABLE parcels AS SELECT 'route ' || n % 30 AS route,
                CASE WHEN n % 600 = 1 THEN 'west' WHEN n IN (3, 6, 9) THEN 'Nord'
                    ELSE (ARRAY['north', 'south', 'west'])[1 + n % 3] END AS depot,
                CAST(CASE WHEN n % 70 = 9 THEN 9000000 + n ELSE n * 0.25 END AS numeric(10, 2)) AS amount,
                CASE WHEN n = 77 THEN 'box77@example..org' ELSE 'box' || n || '@example.org' END AS email
            FROM generate_series(1, 1500) n""";

    private static final RowKey BY_EMAIL = new RowKey(RowKey.Origin.DISCOVERED, List.of("email"));

    private final Cancellation never = new Cancellation();

    @TempDir
    Path folder;

    @Test
    void profilesLinksAndErrorsAreThoseOfTheLocalEngine() throws SQLException, IOException {
        Path files = Files.createDirectory(folder.resolve("files"));
        StringBuilder claims = new StringBuilder("customer_id,label\n");
        for (int row = 1; row <= 60; row++) {
            claims.append(4 * row).append(",GRÖSSE ").append(150 * row).append('\n');
        }
        Files.writeString(files.resolve("claims.csv"), claims);
        try (PostgresDatabase shop = new PostgresDatabase();
                EngineWorkspace here = new EngineWorkspace(folder.resolve("here"));
                EngineWorkspace there = new EngineWorkspace(folder.resolve("there"))) {
            shop.execute(SHOP);
            here.local().add("shop", shop.location(), never).close();
            TrinoTestCatalog catalog = there.add("shop", shop.location());
            for (Weft weft : List.of(here.local(), there.local())) {
                weft.add("files", files.toString(), never).close();
            }
            profile(here.local(), false);
            assertThat(profile(there.remote(), false)).contains("Profiled 3 tables", "cannot read files.claims");

            for (String table : List.of("customers", "orders")) {
                assertThat(stored("there", table)).isEqualTo(stored("here", table));
                assertThat(errors(there.local(), table)).isEqualTo(errors(here.local(), table));
            }
            assertThat(stored("there", "orders").keys()).contains(List.of("batch", "line"));
            assertThat(errors(there.local(), "orders")).contains("customer_id");
            assertThat(links(there.local()))
                    .isEqualTo(links(here.local()))
                    .anyMatch(link -> link.startsWith("[foreign-key, shop.orders, [customer_id], shop.customers"))
                    .anyMatch(link -> link.startsWith("[foreign-key, files.claims, [customer_id], shop.customers"))
                    .anyMatch(link -> link.startsWith("[similar-values, files.claims, [label], shop.orders"));

            // More rows with the same values ask nothing new of the large table.
            Files.writeString(
                    files.resolve("claims.csv"), claims.substring(claims.indexOf("\n") + 1), StandardOpenOption.APPEND);
            List<String> before = statements(catalog);
            assertThat(profile(there.remote(), true)).contains("Profiled 1 table");
            assertThat(statements(catalog)).isEqualTo(before);
            assertThat(links(there.local()))
                    .anyMatch(link -> link.startsWith("[similar-values, files.claims, [label], shop.orders"));
        }
    }

    /** Under these limits the table is large, and its amounts and addresses are too many to list. */
    @Test
    void aLargeTableWithAnswersIsScoredAsItIsLocally() throws SQLException, IOException {
        try (PostgresDatabase depot = new PostgresDatabase();
                EngineWorkspace workspace = new EngineWorkspace(folder)) {
            depot.execute(PARCELS);
            workspace.add("depot", depot.location());
            List<List<Object>> local = doubted("local");
            assertThat(doubted(workspace.cluster())).isEqualTo(local);
            assertThat(local.stream().map(cell -> cell.get(2) + " " + cell.get(0)))
                    .contains(
                            "depot box601@example.org",
                            "depot box12@example.org",
                            "amount box9@example.org",
                            "email box77@example..org");
        }
    }

    private List<List<Object>> doubted(String cluster) {
        Workspace workspace = new Workspace(folder);
        Config config = workspace.config();
        try (Sources sources = new Sources(workspace);
                DuckDbEngine engine = new DuckDbEngine(workspace.cache(), Set.of(), Optional.empty());
                Session session = new Session(
                        engine,
                        new Engines(config)
                                .open(Optional.of(cluster), Optional.empty(), workspace.cache(), never)
                                .map(it -> new ClusterUse(it, false)),
                        Readings.raw(new Catalog(sources.of(config), InForce.NOTHING, never)),
                        name -> Optional.empty(),
                        never,
                        true)) {
            TableSchema schema = session.schema(TableName.of("depot", "parcels"));
            RelNode read = session.scan(schema.name());
            assertThat(session.isRemote(read)).isEqualTo(session.isRemote());
            Path file = workspace.cache().resolve(session.isRemote() + ".parquet");
            TableScores summary = new Scorer(
                            session,
                            new Related(List.of(), List.of()),
                            Map.of("email", config.types().find("email").orElseThrow()),
                            Map.of(),
                            new Counting.Limits(0, 100))
                    .score(
                            schema,
                            Keyed.withNames(session, read, session.share(read), BY_EMAIL),
                            1500,
                            BY_EMAIL,
                            Stream.of(3, 6, 9)
                                    .map(n -> new CellAnswer("box" + n + "@example.org", "depot", "north", "Nord"))
                                    .toList(),
                            file);
            CellScores scores = new CellScores(summary, BY_EMAIL, file, schema, List.of());
            return session.run(scores.cells(session).sort(0, 2).build()).toList();
        }
    }

    @Test
    void aProfileFetchesOnlyASummary() throws SQLException, IOException {
        try (PostgresDatabase log = new PostgresDatabase();
                EngineWorkspace workspace = new EngineWorkspace(folder)) {
            log.execute("CREATE TABLE events AS SELECT generate_series(1, 100000) AS id");
            TrinoTestCatalog catalog = workspace.add("log", log.location());
            profile(workspace.remote(), true);
            assertThat(catalog.rowsFetched()).isBetween(10_000L, 25_000L);
        }
    }

    private static List<String> statements(TrinoTestCatalog catalog) throws SQLException {
        return catalog.values("SELECT query_id FROM system.runtime.queries WHERE source = 'weft' AND query LIKE '%"
                + catalog.name() + "%' AND query LIKE '%md5%' ORDER BY 1");
    }

    private String profile(Weft weft, boolean quick) {
        return String.join(
                " ",
                (quick
                                ? weft.quickProfile(List.of(), false, Progress.NONE, never)
                                : weft.profile(List.of(), false, Progress.NONE, never))
                        .notes());
    }

    private TableProfile stored(String workspace, String table) {
        try (IndexSnapshot index = Indexes.read(new Workspace(folder.resolve(workspace)))) {
            return index.profile(TableName.of("shop", table)).orElseThrow().profile();
        }
    }

    private static List<String> links(Weft weft) {
        return weft.links(Optional.empty(), Optional.empty()).toList().stream()
                .map(Object::toString)
                .toList();
    }

    private String errors(Weft weft, String table) {
        return weft.errors("shop." + table, 1000, never).toList().toString();
    }
}
