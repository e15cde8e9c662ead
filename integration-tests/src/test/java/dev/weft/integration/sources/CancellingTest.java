package dev.weft.integration.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import dev.weft.web.WebServer;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each query here would run for far longer than the test may, unless it is stopped everywhere. */
class CancellingTest extends PostgresFixture {
    private static final String TEN = "(VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9))";
    private static final String ENDLESS = "WITH k(n) AS (SELECT a.n * 100 + b.n * 10 + c.n FROM " + TEN + " a(n), "
            + TEN + " b(n), " + TEN + " c(n)) ";

    private static void assertCancels(Future<?> query, Cancellation cancellation) {
        cancellation.cancel();
        assertThatThrownBy(query::get).cause().hasMessage("Cancelled.");
    }

    private void assertTimesOut(String sql, String timeout) {
        assertThatThrownBy(() -> {
                    try (Result result =
                            analyst.weft.sql(sql, SqlOptions.DEFAULT.withTimeout(timeout), new Cancellation())) {
                        while (result.next()) {
                            result.get(0);
                        }
                    }
                })
                .isInstanceOfSatisfying(
                        WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.TIMEOUT));
    }

    @Test
    void everyFragmentStops() throws Exception {
        analyst.add("other", postgres.location());
        Cancellation cancellation = new Cancellation();
        Future<?> query = start("SELECT * FROM pg.slow a FULL JOIN other.slow b ON a.n = b.n", cancellation);
        Waiting.until(() -> backends(SLEEPING) == 2);
        assertCancels(query, cancellation);
        Waiting.until(() -> backends(SLEEPING) == 0);
    }

    @Test
    void describingStopsWhileTheTableIsLocked() throws Exception {
        postgres.execute("CREATE TABLE t (n int)");
        try (Connection owner = postgres.connect();
                Statement lock = owner.createStatement()) {
            lock.execute("BEGIN; LOCK t");
            Cancellation cancellation = new Cancellation();
            Future<?> query = start("SELECT * FROM pg.t", cancellation);
            Waiting.until(() -> backends("wait_event_type = 'Lock'") == 1);
            assertCancels(query, cancellation);
            Waiting.until(() -> backends("wait_event_type = 'Lock'") == 0);
        }
    }

    @Test
    void estimatingStops() throws Exception {
        postgres.execute(
                "CREATE FUNCTION planned() RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 1 FROM pg_sleep(1000)';"
                        + " CREATE VIEW v AS SELECT planned() AS n");
        analyst.add("other", postgres.location());
        Cancellation cancellation = new Cancellation();
        Future<?> query = start("SELECT * FROM pg.v JOIN other.slow USING (n)", cancellation);
        Waiting.until(() -> backends(SLEEPING + " AND query LIKE 'EXPLAIN%'") == 1);
        assertCancels(query, cancellation);
        Waiting.until(() -> backends(SLEEPING) == 0);
    }

    @Test
    void waitingForAConnectionStops() throws Exception {
        Cancellation cancellation = new Cancellation();
        List<Future<?>> busy =
                List.of(start("SELECT * FROM pg.slow", cancellation), start("SELECT * FROM pg.slow", cancellation));
        Waiting.until(() -> backends(SLEEPING) == 2);
        assertTimesOut("SELECT * FROM pg.slow", "300ms");
        assertThat(backends("true")).isEqualTo(2);
        busy.forEach(query -> assertCancels(query, cancellation));
    }

    @Test
    void inferringStopsInSqlite() throws Exception {
        Path file = workspace.resolve("endless.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE VIEW v AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r");
        }
        analyst.add("lite", file.toString());
        assertTimesOut("SELECT * FROM lite.v", "500ms");
        Waiting.until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("weft-detached")));
    }

    /** The short timeouts fall before or while the statement starts, when an interrupt is easily lost. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT max(a.n * b.n + c.n * d.n + e.n) FROM k a, k b, k c, k d, k e",
                "SELECT a.n FROM k a, k b, k c, k d, k e",
                "SELECT a.n FROM k a, k b, k c UNION ALL SELECT max(a.n * b.n + c.n * d.n + e.n) FROM k a, k b, k c, k d, k e",
                "SELECT a.n FROM k a, k b WHERE a.n < 600 UNION ALL SELECT max(a.n * b.n + c.n * d.n + e.n) FROM k a, k b, k c, k d, k e"
            })
    void theEngineStopsWithNoSourceInvolved(String query) {
        assertTimesOut(ENDLESS + query, "2s");
        for (int millis = 1; millis < 150; millis += 7) {
            assertTimesOut(ENDLESS + query, millis + "ms");
        }
    }

    @Test
    void theSettingIsTheTimeoutUnlessAnotherIsGiven() throws Exception {
        postgres.execute("CREATE VIEW nap AS SELECT 1 AS n FROM pg_sleep(0.5)");
        configure("settings:\n  timeout: 300ms\n");
        assertThatThrownBy(() -> analyst.rows("SELECT * FROM pg.slow")).hasMessageContaining("timeout of 0.3 s");
        Waiting.until(() -> backends(SLEEPING) == 0);
        assertThat(analyst.weft
                        .sql("SELECT * FROM pg.nap", SqlOptions.DEFAULT.withTimeout("0"), new Cancellation())
                        .toList())
                .hasSize(1);
    }

    @Test
    void hangingUpBeforeTheFirstRowStopsTheStore() throws Exception {
        try (WebServer server = WebServer.start(analyst.weft, 0, Optional.of("token"))) {
            try (Socket caller = post(server, "{\"sql\": \"SELECT * FROM pg.slow\"}")) {
                Waiting.until(() -> caller.isConnected() && backends(SLEEPING) == 1);
            }
            Waiting.until(() -> backends(SLEEPING) == 0);
            try (Socket caller = post(server, "{\"sql\": \"SELECT * FROM pg.slow\", \"timeout\": 0.5}")) {
                assertThat(caller.getInputStream().readAllBytes())
                        .asString(UTF_8)
                        .startsWith("HTTP/1.1 400")
                        .contains("\"TIMEOUT\"");
            }
            Waiting.until(() -> backends(SLEEPING) == 0);
        }
    }

    private static Socket post(WebServer server, String body) throws IOException {
        Socket socket = new Socket(server.link().getHost(), server.link().getPort());
        String head =
                "POST /api/sql HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer token\r\nConnection: close\r\n";
        socket.getOutputStream().write((head + "Content-Length: " + body.length() + "\r\n\r\n" + body).getBytes(UTF_8));
        return socket;
    }
}
