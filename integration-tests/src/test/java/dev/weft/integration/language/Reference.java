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
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The tables of the questions, in a PostgreSQL that answers them. Weft's copy sorts text as English does, which must not show. */
final class Reference implements AutoCloseable {
    private final PostgresDatabase database = PostgresDatabase.inCodePointOrder();
    private final Connection reference;

    Reference() throws SQLException {
        String tables = Question.resource("tables.sql");
        database.execute(tables.replace(" text,", " text COLLATE \"en-US-x-icu\","));
        database.execute("CREATE SCHEMA db; SET search_path = db; " + tables);
        reference = database.connect();
        try (Statement statement = reference.createStatement()) {
            statement.execute("SET TimeZone = 'UTC'");
        }
    }

    /** For Weft's source {@code db}. */
    String location() {
        return database.location();
    }

    @Override
    public void close() throws SQLException {
        reference.close();
        database.close();
    }

    /** Asserts that Weft does as PostgreSQL does. */
    void ask(Question question, Weft weft, SqlOptions options) throws SQLException {
        try (Statement statement = reference.createStatement()) {
            statement.setEscapeProcessing(false);
            switch (question.outcome()) {
                case FAILS -> {
                    assertThatThrownBy(() -> statement.execute(question.sql()), "PostgreSQL")
                            .isInstanceOf(SQLException.class);
                    assertThat(failure(question, weft, options)).matches(ErrorCode::isCallersMistake);
                }
                case REFUSED -> {
                    statement.execute(question.sql());
                    assertThat(failure(question, weft, options)).isIn(ErrorCode.NOT_SUPPORTED, ErrorCode.BAD_VALUE);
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

    private static ErrorCode failure(Question question, Weft weft, SqlOptions options) {
        Answer answer;
        try {
            answer = Answer.of(weft.sql(question.sql(), options, new Cancellation()));
        } catch (WeftException e) {
            return e.code();
        }
        throw new AssertionError("Weft answered " + answer + " with " + options);
    }
}
