package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.mediator.history.History;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.view.delta.InputChange;
import dev.weft.mediator.view.delta.Outcome;
import dev.weft.mediator.view.delta.Refresh;
import dev.weft.mediator.view.store.Snapshot;
import dev.weft.mediator.view.store.ViewStore;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/** A workspace over the SQLite source {@code shop}, in which tests can also store queries beneath the public API. */
final class StoredViews implements AutoCloseable {
    final Weft weft;
    private final Path database;
    private final Workspace workspace;
    private final Sources sources;
    private final Jobs jobs;

    StoredViews(Path folder, String tables) {
        database = folder.resolve("shop.db");
        change(tables);
        weft = Weft.open(folder);
        weft.add("shop", database.toString(), new Cancellation()).close();
        workspace = new Workspace(folder);
        sources = new Sources(workspace);
        jobs = new Jobs(workspace, sources, new History(workspace.historyFile()));
    }

    void change(String statements) {
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                var statement = connection.createStatement()) {
            statement.executeUpdate("PRAGMA synchronous = OFF; " + statements);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    Job job() {
        return jobs.start(new Cancellation());
    }

    Path folder(String view) {
        return workspace.cache().resolve("stored").resolve(view);
    }

    ViewStore store(String view) {
        return new ViewStore(folder(view));
    }

    Optional<Snapshot> snapshot(String view) {
        try (Job job = job()) {
            return store(view).open(job.session());
        }
    }

    Outcome refresh(String view, String query) {
        return refresh(view, query, table -> InputChange.UNKNOWN);
    }

    Outcome refresh(String view, String query, Function<TableName, InputChange> changes) {
        try (Job job = job()) {
            return new Refresh(store(view), job.session(), plan(job, query), "", job.cancellation())
                    .run(snapshot -> changes);
        }
    }

    static RelNode plan(Job job, String query) {
        return job.plan(new Statement.Query(query, 0));
    }

    List<String> stored(String view) {
        try (Job job = job()) {
            return lines(job.session()
                    .run(store(view).open(job.session()).orElseThrow().scan(job.session())));
        }
    }

    List<String> answer(String query) {
        return lines(weft.sql(query, new Cancellation()));
    }

    /** Sorted, and as text, which tells 0.0 from -0.0 and 1.0 from 1.00. */
    static List<String> lines(Rows rows) {
        return rows.toList().stream()
                .map(row -> Arrays.deepToString(row.toArray()))
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        jobs.close();
        sources.close();
        weft.close();
    }
}
