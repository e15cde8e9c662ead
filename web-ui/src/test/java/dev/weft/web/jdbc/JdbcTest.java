package dev.weft.web.jdbc;

import static dev.weft.web.jdbc.Lake.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import dev.weft.web.ServerOptions;
import dev.weft.web.WebServer;
import dev.weft.web.call.Limits;
import dev.weft.web.guard.AccessTokens;
import dev.weft.web.guard.Address;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaSqlException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import sqlline.SqlLine;

/** Avatica's stock driver against the whole server. */
@ParameterizedClass
@ValueSource(strings = {"PROTOBUF", "JSON"})
class JdbcTest {
    private static Weft weft;
    private static WebServer server;

    @Parameter
    private String serialization;

    @AutoClose
    private Connection connection;

    private Statement statement;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        weft = Lake.open(folder);
        weft.sql("CREATE VIEW \"Paid Up\" AS SELECT id, paid FROM lake.people", new Cancellation())
                .close();
        AccessTokens tokens = AccessTokens.of(Optional.of("full"), Optional.of("reads"));
        server = WebServer.start(weft, new ServerOptions(Address.loopback(0), tokens, Limits.USUAL, List.of()));
    }

    @AfterAll
    static void stop() {
        server.close();
        weft.close();
    }

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection(url("full"));
        statement = connection.createStatement();
    }

    private String url(String token) {
        return Lake.url(server.link().getPort(), serialization, "ann", token);
    }

    private ResultSet firstRow(String sql) throws SQLException {
        ResultSet result = statement.executeQuery(sql);
        assertThat(result.next()).isTrue();
        return result;
    }

    private static List<Object> objects(ResultSet row) throws SQLException {
        Object[] values = new Object[row.getMetaData().getColumnCount()];
        for (int i = 0; i < values.length; i++) {
            values[i] = row.getObject(i + 1);
        }
        return Arrays.asList(values);
    }

    @Test
    void everyTypeArrivesAsItsMetadataSays() throws SQLException {
        ResultSet row = firstRow("""
                SELECT true, 7::smallint, -2147483647, 9223372036854775807, 1234567890123456789012345678.0123456789,
                  0.1::real, 1.0e-300::float8, 'Zoë 😀', '\\x00ff'::bytea, DATE '1969-12-31', TIME '23:59:58',
                  TIMESTAMP '1969-07-20 20:17:40.123', TIMESTAMPTZ '2024-07-01 12:00:00.123456+02',
                  INTERVAL '1 month 2 days 0.000003 seconds', '{"a": [1]}'::jsonb
                """);

        List<Object> values = objects(row);
        assertThat(values)
                .containsExactly(
                        true,
                        (short) 7,
                        -2147483647,
                        Long.MAX_VALUE,
                        new BigDecimal("1234567890123456789012345678.0123456789"),
                        0.1f,
                        1.0e-300,
                        "Zoë 😀",
                        new byte[] {0, -1},
                        Date.valueOf("1969-12-31"),
                        Time.valueOf("23:59:58"),
                        Timestamp.valueOf("1969-07-20 20:17:40.123"),
                        "2024-07-01T10:00:00.123456Z",
                        "P1M2DT0.000003S",
                        "{\"a\": [1]}");
        for (int i = 0; i < values.size(); i++) {
            assertThat(row.getMetaData().getColumnClassName(i + 1))
                    .isEqualTo(values.get(i).getClass().getName());
        }
    }

    @Test
    void nullIsNullInEveryType() throws SQLException {
        for (String type : lines(connection.getMetaData().getTypeInfo(), "TYPE_NAME")) {
            ResultSet row = firstRow("SELECT NULL::" + type);
            assertThat(row.getObject(1)).as(type).isNull();
            assertThat(row.getString(1)).as(type).isNull();
            assertThat(row.getMetaData().getColumnTypeName(1)).isEqualTo(type);
        }
    }

    @Test
    void aClockIsNeverShiftedByTheClientsZone() throws SQLException {
        ResultSet row = firstRow("SELECT TIMESTAMP '2024-03-31 02:30:00.123999', TIME '00:30:00.5', DATE '0001-01-01',"
                + " ARRAY[TIMESTAMP '2024-07-01 00:30:00.000001'], now()");

        assertThat(List.of(row.getString(1), row.getString(2), row.getString(3), row.getString(4)))
                .containsExactly(
                        "2024-03-31 02:30:00.123", "00:30:00.500", "0001-01-01", "[2024-07-01T00:30:00.000001]");
        assertThatThrownBy(() -> row.getTimestamp(5)).isInstanceOf(SQLException.class);
    }

    @Test
    void arraysKeepTheirElements() throws SQLException {
        ResultSet row =
                firstRow("SELECT ARRAY[1::bigint, NULL], ARRAY['a', ''], '{}'::int[], ARRAY[1.50], ARRAY[0.5::real]");

        assertThat(row.getArray(1).getArray()).isEqualTo(new Object[] {1L, null});
        assertThat(row.getArray(2).getArray()).isEqualTo(new Object[] {"a", ""});
        assertThat(row.getArray(3).getArray()).isEqualTo(new Object[0]);
        assertThat(row.getArray(4).getArray()).isEqualTo(new Object[] {new BigDecimal("1.50")});
        assertThat(row.getArray(5).getArray()).isEqualTo(new Object[] {0.5f});
    }

    @Test
    void aParameterHasTheTypeOfItsSetter() throws SQLException {
        Object[] values = {
            true,
            (short) 1,
            2,
            3L,
            new BigDecimal("0.12345678901234567890123456789012345678"),
            0.1f,
            0.1,
            "' OR 1=1 -- ?",
            Date.valueOf("2024-02-29"),
            Time.valueOf("00:30:00"),
            Timestamp.valueOf("2024-07-01 00:30:00.123"),
            null,
            new byte[] {0, -1}
        };
        PreparedStatement echo = connection.prepareStatement("SELECT ?" + ", ?".repeat(values.length - 1) + " -- ?");
        for (int i = 0; i < values.length; i++) {
            echo.setObject(i + 1, values[i]);
        }

        ResultSet row = echo.executeQuery();

        assertThat(row.next()).isTrue();
        assertThat(objects(row)).containsExactly(values);
    }

    @Test
    void aPreparedStatementIsDescribedAndRunsAgain() throws SQLException {
        PreparedStatement query = connection.prepareStatement(
                "SELECT \"Full Name\" AS who, paid FROM lake.people WHERE id = ANY(?) AND born < ? AND '?' <> ''");
        ResultSetMetaData columns = query.getMetaData();
        assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(2);
        assertThat(columns.getColumnLabel(1)).isEqualTo("who");
        assertThat(List.of(columns.getColumnType(2), columns.getScale(2))).containsExactly(Types.DECIMAL, 2);

        query.setArray(1, connection.createArrayOf("INTEGER", new Object[] {1, 2}));
        assertThatThrownBy(query::executeQuery).hasMessageContaining("Parameter 2 has no value");
        query.setString(2, "2000-01-01");
        assertThat(lines(query.executeQuery(), "who", "paid")).containsExactly("O'Hara|20.25");
        query.setDate(2, Date.valueOf("2020-01-01"));
        assertThat(lines(query.executeQuery(), "who")).containsExactlyInAnyOrder("Zoë", "O'Hara");
    }

    @Test
    void anInstantIsSetAsTextAndNeverByTheClientsClock() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT TIMESTAMPTZ '2024-07-01 10:00:00Z' = ? AS same");
        query.setString(1, "2024-07-01T12:00:00+02:00");
        assertThat(lines(query.executeQuery(), "same")).containsExactly("true");
        query.setTimestamp(1, Timestamp.from(Instant.parse("2024-07-01T10:00:00Z")));
        assertThatThrownBy(query::executeQuery).hasMessageContaining("has no time zone");
    }

    @Test
    void rowsComeInFramesUpToTheMostAskedFor() throws SQLException {
        statement.setFetchSize(7);
        assertThat(lines(statement.executeQuery("SELECT n FROM generate_series(1, 250) n ORDER BY n"), "n"))
                .isEqualTo(
                        IntStream.rangeClosed(1, 250).mapToObj(String::valueOf).toList());
        statement.setMaxRows(3);
        assertThat(lines(statement.executeQuery(Lake.ENDLESS), "a")).hasSize(3);
        assertThat(lines(statement.executeQuery("SELECT 1 AS a WHERE false"), "a"))
                .isEmpty();
    }

    @Test
    void theNamesThatMetadataGivesWorkInAQuery() throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(lines(metadata.getCatalogs(), "TABLE_CAT")).containsExactly("lake", "weft_views");
        assertThat(lines(metadata.getTableTypes(), "TABLE_TYPE")).containsExactly("TABLE", "VIEW");
        List<String> tables = lines(metadata.getTables(null, null, "%", null), "TABLE_CAT", "TABLE_NAME");

        assertThat(tables).containsExactly("lake|order2lines", "lake|order_lines", "lake|people", "weft_views|Paid Up");
        for (String table : tables) {
            assertThat(firstRow("SELECT count(*) FROM \"" + table.replace("|", "\".\"") + "\"")
                            .getLong(1))
                    .isPositive();
        }
    }

    @Test
    void metadataGoesByPatterns() throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();

        assertThat(lines(metadata.getTables("lake", "", "order_%", null), "TABLE_NAME"))
                .hasSize(2);
        assertThat(lines(metadata.getTables(null, "%", "ORDER\\_%s", null), "TABLE_NAME"))
                .containsExactly("order_lines");
        assertThat(lines(metadata.getTables(null, null, "%".repeat(200) + "x", null), "TABLE_NAME"))
                .isEmpty();
        assertThat(lines(metadata.getTables(null, null, null, new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("Paid Up");
        assertThat(lines(
                        metadata.getColumns(null, null, "p%", "%id"),
                        "TABLE_NAME",
                        "COLUMN_NAME",
                        "TYPE_NAME",
                        "DECIMAL_DIGITS",
                        "ORDINAL_POSITION"))
                .containsExactly(
                        "people|id|bigint|0|1",
                        "people|paid|decimal|2|4",
                        "Paid Up|id|bigint|0|1",
                        "Paid Up|paid|decimal|2|2");
    }

    @Test
    void aChangeIsAStepOfItsUserAndCannotBeRolledBack() throws SQLException {
        connection.setAutoCommit(false);
        connection.rollback();

        assertThat(statement.execute("CREATE VIEW v AS SELECT 1 AS one")).isFalse();

        assertThatThrownBy(connection::rollback).hasMessageContaining("no transactions");
        assertThat(firstRow("TABLE v").getInt(1)).isEqualTo(1);
        assertThat(connection.prepareStatement("DROP VIEW v").executeUpdate()).isZero();
        List<List<Object>> steps = weft.history().toList();
        assertThat(steps.get(steps.size() - 1)).contains("ann");
    }

    @Test
    void theTokenDecidesWhatMayBeDone() throws SQLException {
        assertThatThrownBy(() -> DriverManager.getConnection(url("wrong"))).hasMessageContaining("401");
        try (Connection reader = DriverManager.getConnection(url("reads"))) {
            assertThat(reader.isReadOnly()).isTrue();
            assertThat(lines(reader.createStatement().executeQuery("TABLE lake.people"), "id"))
                    .hasSize(2);
            assertThatThrownBy(() -> reader.createStatement().execute("DROP VIEW \"Paid Up\""))
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42501"));
        }
    }

    @Test
    void anErrorHasWeftsMessageAndNoStackTrace() throws Exception {
        assertThatThrownBy(() -> statement.executeQuery("TABLE lake.peeple"))
                .isInstanceOfSatisfying(AvaticaSqlException.class, e -> {
                    assertThat(e.getMessage()).contains("Did you mean lake.people?");
                    assertThat(e.getSQLState()).isEqualTo("42P01");
                    assertThat(e.getStackTraces()).noneMatch(trace -> trace.contains("\tat "));
                });
        assertThatThrownBy(
                        () -> connection.prepareStatement("TABLE lake.peeple").executeQuery())
                .hasMessageContaining("Did you mean lake.people?");
        HttpResponse<String> garbled = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(server.link().resolve("/jdbc"))
                                .header("Authorization", "Bearer full")
                                .POST(HttpRequest.BodyPublishers.ofString(serialization.equals("JSON") ? "{" : "\nx"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(garbled.body()).contains("no request of Avatica").doesNotContain(".java");
    }

    @Test
    void sqllineListsAndQueries(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(
                folder.resolve("script.sql"),
                "!tables\n!columns people\n!dbinfo\n!primarykeys people\nSELECT born, paid FROM lake.people WHERE id = 2;\n");
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        SqlLine sqlline = new SqlLine();
        sqlline.setOutputStream(printed);
        sqlline.setErrorStream(printed);
        String[] arguments = {"-u", url("full"), "-n", "ann", "-p", "", "--outputformat=csv", "--run=" + script};

        SqlLine.Status status = sqlline.begin(arguments, new ByteArrayInputStream(new byte[0]), false);

        assertThat(printed.toString(UTF_8))
                .contains("'lake','','people','TABLE'", "'people','Full Name','12','text'", "'1999-12-31','20.25'");
        assertThat(status).isEqualTo(SqlLine.Status.OK);
    }
}
