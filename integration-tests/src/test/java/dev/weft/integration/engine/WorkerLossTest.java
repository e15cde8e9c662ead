package dev.weft.integration.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.integration.servers.EngineWorkspace;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** It kills the cluster's only worker, so its tag makes it run alone, after all other tests. */
@Tag("last")
class WorkerLossTest {
    @Test
    void rowsThatBreakOffEndInAnErrorThatNamesTheEngine(@TempDir Path folder) throws Exception {
        String worker = System.getenv("WEFT_TEST_TRINO_WORKER");
        assumeTrue(worker != null, "WEFT_TEST_TRINO_WORKER is not set: run scripts/test");
        try (PostgresDatabase crm = new PostgresDatabase();
                EngineWorkspace workspace = new EngineWorkspace(folder)) {
            crm.execute("CREATE VIEW endless AS SELECT generate_series(1, 2000000000) AS n");
            workspace.add("crm", crm.location());

            try (Result rows = workspace.remote().sql("SELECT n FROM crm.endless", new Cancellation())) {
                assertThat(rows.next()).isTrue();
                command(worker, "kill");
                // The coordinator would wait a minute for it, and drops no catalog without it.
                command(worker, "start");

                assertThatThrownBy(() -> {
                            while (rows.next()) {
                                assertThat(rows.get(0)).isNotNull();
                            }
                        })
                        .isInstanceOf(WeftException.class)
                        .hasMessageMatching("The engine trino://.* failed: .*(worker|node).*");
            }
        }
    }

    private static void command(String worker, String verb) throws Exception {
        ProcessBuilder launcher = new ProcessBuilder(worker, verb).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        assertThat(launcher.start().waitFor()).isZero();
    }
}
