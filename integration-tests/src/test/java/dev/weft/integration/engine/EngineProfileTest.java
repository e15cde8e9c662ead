package dev.weft.integration.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.TableName;
import dev.weft.index.IndexSnapshot;
import dev.weft.integration.servers.EngineWorkspace;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.integration.servers.TrinoTestCatalog;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.mediator.Weft;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A profile on the cluster finds what a local one does, from summaries. */
class EngineProfileTest {
    private static final String SHOP = """
            CREATE TABLE customers AS SELECT id AS customer_id,
                CASE WHEN id % 400 = 0 THEN 'nobody' ELSE 'Box' || id % 1100 || '@example.org' END AS email,
                CASE WHEN id = 77 THEN 'Bregen' ELSE (ARRAY['Bergen', 'Évry', 'Oslo'])[1 + id % 3] END AS city
            FROM generate_series(1, 1200) id;
            CREATE TABLE orders AS SELECT n / 4 AS batch, n % 4 AS line,
                CASE WHEN n % 5000 = 1 THEN 7000 + n ELSE 1 + n / 4 % 1200 END AS customer_id,
                CASE WHEN n % 6000 = 2 THEN 'west' ELSE (ARRAY['north', 'south', 'west'])[1 + n / 4 % 3] END AS depot,
                CAST(CASE WHEN n = 9 THEN 9000000 ELSE n * 0.25 - 100 END AS numeric(10, 2)) AS amount,
                (ARRAY['Größe ', 'İZMİR ', '+00'])[1 + n % 3] || n AS label
            FROM generate_series(0, 20099) n""";

    private final Cancellation never = new Cancellation();

    @TempDir
    Path folder;

    @Test
    void profilesLinksAndErrorsAreThoseOfTheLocalEngine() throws SQLException, IOException {
        Path files = Files.createDirectory(folder.resolve("files"));
        StringBuilder claims = new StringBuilder("customer_id,label\n");
        for (int row = 1; row <= 60; row++) {
            claims.append(19 * row).append(",GRÖSSE ").append(300 * row).append('\n');
        }
        Files.writeString(files.resolve("claims.csv"), claims);
        try (PostgresDatabase shop = new PostgresDatabase();
                EngineWorkspace here = new EngineWorkspace(folder.resolve("here"));
                EngineWorkspace there = new EngineWorkspace(folder.resolve("there"))) {
            shop.execute(SHOP);
            here.local().add("shop", shop.location(), never).close();
            there.add("shop", shop.location());
            for (Weft weft : List.of(here.local(), there.local())) {
                weft.add("files", files.toString(), never).close();
            }
            profile(here.local());
            assertThat(profile(there.remote())).contains("Profiled 3 tables", "cannot read files.claims");

            for (String table : List.of("customers", "orders")) {
                assertThat(stored("there", table)).isEqualTo(stored("here", table));
            }
            assertThat(stored("there", "orders").keys()).contains(List.of("batch", "line"));
            assertThat(links(there.local()))
                    .isEqualTo(links(here.local()))
                    .anyMatch(link -> link.startsWith("[foreign-key, shop.orders, [customer_id], shop.customers"))
                    .anyMatch(link -> link.startsWith("[foreign-key, files.claims, [customer_id], shop.customers"))
                    .anyMatch(link -> link.startsWith("[similar-values, files.claims, [label], shop.orders"));
            for (String table : List.of("shop.customers", "shop.orders")) {
                assertThat(errors(there.local(), table)).isEqualTo(errors(here.local(), table));
            }
            assertThat(errors(there.local(), "shop.orders")).contains("amount", "depot", "customer_id");
            assertThat(profile(there.remote())).contains("Profiled 0 tables");
        }
    }

    @Test
    void tenTimesTheRowsFetchNoMore() throws SQLException, IOException {
        assertThat(fetchedToProfile(600_000))
                .isLessThan(2 * fetchedToProfile(60_000))
                .isLessThan(60_000);
    }

    private long fetchedToProfile(int rows) throws SQLException, IOException {
        try (PostgresDatabase log = new PostgresDatabase();
                EngineWorkspace workspace = new EngineWorkspace(folder.resolve("of" + rows))) {
            log.execute("CREATE TABLE events AS SELECT generate_series(1, " + rows + ") AS id");
            TrinoTestCatalog catalog = workspace.add("log", log.location());
            profile(workspace.remote());
            assertThat(catalog.rowsFetched()).isGreaterThan(10_000);
            return catalog.rowsFetched();
        }
    }

    private String profile(Weft weft) {
        return String.join(
                " ", weft.profile(List.of(), false, Progress.NONE, never).notes());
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
        return weft.errors(table, 1000, never).toList().toString();
    }
}
