package dev.weft.web.jdbc;

import static dev.weft.web.jdbc.Lake.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mediator.Weft;
import dev.weft.web.call.Caller;
import dev.weft.web.call.Calls;
import dev.weft.web.call.Limits;
import io.javalin.Javalin;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.FutureTask;
import org.apache.calcite.avatica.AvaticaConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The endpoint on a server that runs one query at a time, and whose clock the test sets. */
class JdbcLimitsTest {
    private final Calls calls = new Calls(new Limits(1 << 20, 1 << 20, 1, Duration.ZERO, Duration.ZERO, 1));
    private volatile Instant now = Instant.EPOCH;
    private final OpenConnections connections = new OpenConnections(() -> now);
    private Weft weft;
    private volatile Weft asking;
    private Javalin server;
    private Connection connection;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException, SQLException {
        weft = Lake.open(folder);
        asking = weft.as("ann");
        server = Javalin.create(config -> {
                    config.routes.before(context -> new Caller(asking).admit(context));
                    new JdbcEndpoint(calls, connections).route(config.routes);
                })
                .start("127.0.0.1", 0);
        connection = connect("");
    }

    @AfterEach
    void stop() {
        connections.close();
        calls.close();
        server.stop();
        weft.close();
    }

    private Connection connect(String options) throws SQLException {
        return DriverManager.getConnection(Lake.url(server.port(), "PROTOBUF", "ann", "none") + options);
    }

    private static void assertAnswers(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThat(lines(statement.executeQuery("SELECT 1 AS n"), "n")).containsExactly("1");
        }
    }

    private void pass(Duration time) {
        now = now.plus(time).plusSeconds(1);
        connections.expire();
    }

    @Test
    void anOpenResultHoldsATurnUntilItIsReplacedOrItsStatementClosed() throws SQLException {
        Statement statement = connection.createStatement();
        statement.executeQuery(Lake.ENDLESS);
        statement.executeQuery(Lake.ENDLESS);
        assertThatThrownBy(() -> assertAnswers(connection)).hasMessageContaining("as many queries as it may");

        statement.close();

        assertAnswers(connection);
    }

    @Test
    void aFailureInALaterFrameIsNoEndOfRowsAndFreesTheTurn() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setFetchSize(OpenResult.LARGEST_FRAME);

        assertThatThrownBy(() -> lines(
                        statement.executeQuery("SELECT 1 / (n - 400000) AS q FROM generate_series(1, 400000) n"), "q"))
                .hasMessageContaining("by zero");
        assertAnswers(connection);
    }

    @Test
    void closingAConnectionStopsAQueryThatHasNoRowYet() throws Exception {
        Statement statement = connection.createStatement();
        FutureTask<ResultSet> query = new FutureTask<>(() -> statement.executeQuery(
                "SELECT max(md5((a + b)::text)) FROM generate_series(1, 100000) a, generate_series(1, 100000) b"));
        CallerConnection served = connections.get(((AvaticaConnection) connection).id, new Caller(asking));
        new Thread(query).start();
        while (served.cursor(1).isEmpty() && !query.isDone()) {
            Thread.sleep(5);
        }

        connection.close();

        assertThatThrownBy(query::get).hasMessageContaining("was closed");
        assertAnswers(connect(""));
    }

    @Test
    void anAbandonedResultExpiresAndSaysSo() throws SQLException {
        ResultSet abandoned = connection.createStatement().executeQuery(Lake.ENDLESS);

        pass(OpenResult.LONGEST_IDLE);

        assertAnswers(connection);
        assertThatThrownBy(() -> lines(abandoned, "a")).hasMessageContaining("without a fetch");
    }

    @Test
    void connectionsAreLimitedAndExpire() throws SQLException {
        Statement returning = connect(";transparent_reconnection=true").createStatement();
        for (int i = 2; i < OpenConnections.MOST; i++) {
            connections.open("other " + i, new Caller(weft));
        }
        assertThatThrownBy(() -> connect("")).hasMessageContaining("256 JDBC connections");

        pass(OpenConnections.LONGEST_IDLE);

        assertThatThrownBy(connection::createStatement).hasMessageContaining("Connect again");
        assertThat(lines(returning.executeQuery("SELECT 1 AS n"), "n")).containsExactly("1");
    }

    @Test
    void statementsAreLimitedAndMetadataTakesNone() throws SQLException {
        assertThat(connection.getMetaData().getCatalogs().next()).isTrue();
        for (int i = 0; i < CallerConnection.MOST_STATEMENTS; i++) {
            connection.createStatement();
        }

        assertThatThrownBy(connection::createStatement).hasMessageContaining("256 open statements");
    }

    @Test
    void aConnectionServesOnlyWhoOpenedIt() throws SQLException {
        Weft ann = asking;
        for (Weft other : new Weft[] {weft.as("bo"), ann.readOnly()}) {
            asking = other;
            assertThatThrownBy(connection::createStatement).hasMessageContaining("someone else");
        }
        asking = ann;
        assertAnswers(connection);
    }
}
