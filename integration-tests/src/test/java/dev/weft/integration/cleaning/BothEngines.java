package dev.weft.integration.cleaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.EngineWorkspace;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.integration.servers.TrinoTestCatalog;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL database as the source {@code db}, which the cluster reads too. */
final class BothEngines implements AutoCloseable {
    /** Planning may fetch some counts, and a few values to narrow a table by. */
    private static final int FETCHED_TO_PLAN = 40;

    final EngineWorkspace workspace;
    final PostgresDatabase database;
    private final TrinoTestCatalog catalog;
    private String lastQuery = "";

    BothEngines(Path folder) throws SQLException, IOException {
        workspace = new EngineWorkspace(folder);
        database = PostgresDatabase.inCodePointOrder();
        catalog = workspace.add("db", database.location());
    }

    static List<List<@Nullable Object>> rows(Weft weft, String sql) {
        return weft.sql(sql, new Cancellation()).toList();
    }

    List<List<@Nullable Object>> local(String sql) {
        return rows(workspace.local(), sql);
    }

    /** The rows from the cluster, which by its own account gave Weft these and hardly any others. */
    List<List<@Nullable Object>> onCluster(String sql) throws SQLException {
        fetchedSinceLastAsked();
        List<List<@Nullable Object>> rows = rows(workspace.remoteWithScratch(), sql);
        assertThat(fetchedSinceLastAsked())
                .as("rows fetched for %s", sql)
                .isBetween((long) rows.size(), (long) rows.size() + FETCHED_TO_PLAN);
        return rows;
    }

    void assertSameOnCluster(String sql) throws SQLException {
        assertThat(onCluster(sql)).as(sql).isNotEmpty().containsExactlyInAnyOrderElementsOf(local(sql));
    }

    /** A query's last stage is numbered 0, and ids grow with time. */
    long fetchedSinceLastAsked() throws SQLException {
        List<String> found = catalog.values(
                """
                SELECT format('%%d %%s', coalesce(sum(output_rows), 0), coalesce(max(query_id), '%1$s'))
                FROM system.runtime.queries JOIN system.runtime.tasks USING (query_id)
                WHERE source = 'weft' AND query_id > '%1$s' AND stage_id LIKE '%%.0'
                  AND regexp_like(query, '^(WITH|SELECT)(?s:.*)(%2$s|%3$s)')
                  AND NOT regexp_like(query, 'information_schema|system.jdbc|table_comments')""".formatted(lastQuery, catalog.name(), workspace.scratch().name()));
        String[] parts = found.get(0).split(" ", -1);
        lastQuery = parts[1];
        return Long.parseLong(parts[0]);
    }

    @Override
    public void close() throws SQLException {
        try (database) {
            workspace.close();
        }
    }
}
