package dev.weft.integration.language;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks the {@link Question}s of PostgreSQL itself, and of Weft with and without pushdown. */
class PostgresAgreementTest {
    private static Reference reference;
    private static Weft weft;

    @BeforeAll
    static void load(@TempDir Path workspace) throws SQLException {
        reference = new Reference();
        weft = Weft.open(workspace);
        weft.add("db", reference.location(), new Cancellation()).close();
    }

    @AfterAll
    static void drop() throws SQLException {
        if (reference != null) {
            weft.close();
            reference.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT datediff(day, day, day) FROM db.orders           | Write later - earlier
            SELECT extract(day FROM day - day) FROM db.orders       | already the number of days
            SELECT qty + 1 AS more FROM db.orders WHERE more > 2    | repeat its expression
            SELECT to_jsonb(o) FROM db.orders o                     | name its columns
            SELECT id FROM db.customers WHERE city = "Oslo"         | single quotes
            """)
    void saysWhatToWriteInstead(String query, String advice) {
        assertThatThrownBy(() -> weft.sql(query, new Cancellation()).close()).hasMessageContaining(advice);
    }

    @TestFactory
    Stream<DynamicTest> agrees() {
        return Question.all().stream()
                .map(question -> DynamicTest.dynamicTest(question.sql(), () -> {
                    reference.ask(question, weft, SqlOptions.DEFAULT.withPushdown(false));
                    reference.ask(question, weft, SqlOptions.DEFAULT);
                }));
    }
}
