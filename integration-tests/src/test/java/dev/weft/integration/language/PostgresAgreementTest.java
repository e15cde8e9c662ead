package dev.weft.integration.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Asks the {@link Question}s of PostgreSQL itself, and of Weft with and without pushdown. Weft's copy of the tables
 * sorts text as English does, which must not show.
 */
class PostgresAgreementTest {
    private static PostgresDatabase database;
    private static Connection reference;
    private static Weft weft;

    @BeforeAll
    static void load(@TempDir Path workspace) throws SQLException {
        database = new PostgresDatabase("TEMPLATE template0 ENCODING 'UTF8' LC_COLLATE 'C' LC_CTYPE 'C.UTF-8'");
        String tables = Question.resource("tables.sql");
        database.execute(tables.replace(" text,", " text COLLATE \"en-US-x-icu\","));
        database.execute("CREATE SCHEMA db; SET search_path = db; " + tables);
        reference = database.connect();
        try (Statement statement = reference.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
        }
        weft = Weft.open(workspace);
        weft.add("db", database.location(), new Cancellation()).close();
    }

    @AfterAll
    static void drop() throws SQLException {
        if (database != null) {
            weft.close();
            reference.close();
            database.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> agrees() {
        return Stream.of(
                        "text",
                        "patterns",
                        "numbers",
                        "casts",
                        "formats",
                        "time",
                        "arrays",
                        "json",
                        "aggregates",
                        "queries")
                .flatMap(topic -> Question.of(topic).stream())
                .map(question -> DynamicTest.dynamicTest(question.sql(), () -> {
                    ask(question, new SqlOptions(false, false));
                    ask(question, SqlOptions.DEFAULT);
                }));
    }

    private static void ask(Question question, SqlOptions options) throws SQLException {
        try (Statement statement = reference.createStatement()) {
            statement.setEscapeProcessing(false);
            switch (question.outcome()) {
                case FAILS -> {
                    assertThatThrownBy(() -> statement.execute(question.sql()), "PostgreSQL")
                            .isInstanceOf(SQLException.class);
                    assertThat(failure(question, options)).matches(ErrorCode::isCallersMistake);
                }
                case REFUSED -> {
                    statement.execute(question.sql());
                    assertThat(failure(question, options)).isIn(ErrorCode.NOT_SUPPORTED, ErrorCode.BAD_VALUE);
                }
                case ANSWERED -> {
                    try (ResultSet rows = statement.executeQuery(question.sql());
                            Result result = weft.sql(question.sql(), options, new Cancellation())) {
                        Answer expected = Answer.of(rows, result.fields());
                        Answer found = Answer.of(result);
                        assertEquals(
                                question.isOrdered() ? expected : expected.sorted(),
                                question.isOrdered() ? found : found.sorted(),
                                options.toString());
                    }
                }
            }
        }
    }

    private static ErrorCode failure(Question question, SqlOptions options) {
        Answer answer;
        try {
            answer = Answer.of(weft.sql(question.sql(), options, new Cancellation()));
        } catch (WeftException e) {
            return e.code();
        }
        throw new AssertionError("Weft answered " + answer + " with " + options);
    }
}
