package dev.weft.integration.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.integration.sources.Analyst;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A large statement is answered up to the limits, and clearly refused beyond them. */
class LimitsTest {

    @AutoClose
    private static Analyst analyst;

    @BeforeAll
    static void load(@TempDir Path folder) throws IOException {
        analyst = new Analyst(folder.resolve("workspace"));
        analyst.add("lake", Files.writeString(folder.resolve("t.csv"), "n\n1\n").toString());
    }

    private static String each(int count, String separator, IntFunction<String> part) {
        return IntStream.rangeClosed(1, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    private static Arguments shape(String name, int answered, int refused, IntFunction<String> query) {
        return arguments(name, answered, refused, query);
    }

    private static String nest(int depth, String before, String after) {
        return "SELECT " + before.repeat(depth) + "n" + after.repeat(depth) + " FROM lake.t";
    }

    /** Each gives the one value 1. */
    static Stream<Arguments> shapes() {
        return Stream.of(
                shape("OR", 5_000, 50_000, n -> "SELECT n FROM lake.t WHERE " + each(n, " OR ", i -> "n = " + i)),
                shape(
                        "WHEN",
                        2_000,
                        200_000,
                        n -> "SELECT CASE " + each(n, " ", i -> "WHEN n = " + i + " THEN 1") + " END FROM lake.t"),
                shape(
                        "VALUES",
                        3_000,
                        400_000,
                        n -> "SELECT min(v) FROM (VALUES " + each(n, ",", i -> "(" + i + ")") + ") x(v)"),
                shape("UNION", 190, 201, n -> each(n, " UNION ", i -> "SELECT n FROM lake.t")),
                shape("sum", 190, 201, n -> nest(n, "", " + 0")),
                shape("parentheses", 95, 100, n -> nest(n, "(", ")")),
                shape("CASE", 190, 200, n -> nest(n, "CASE WHEN n = 0 THEN 0 ELSE ", " END")),
                shape("functions", 95, 100, n -> nest(n, "coalesce(", ", 0)")),
                shape("repeated operands", 11, 13, n -> nest(n, "nullif(", ", 0)")),
                shape("casts", 90, 101, n -> nest(n, "", "::text::int")),
                shape("FROM", 60, 70, n -> "SELECT n FROM (".repeat(n) + "SELECT n FROM lake.t" + ") x".repeat(n)),
                shape("IN", 30, 70, n -> "SELECT n FROM lake.t WHERE n IN (".repeat(n) + "SELECT 1" + ")".repeat(n)),
                shape(
                        "joins",
                        60,
                        100,
                        n -> "SELECT t0.n FROM lake.t t0 "
                                + each(n, " ", i -> "JOIN lake.t t" + i + " ON t" + i + ".n = t" + (i - 1) + ".n")),
                shape("ORDER BY 1", 5, 30, n -> "SELECT (".repeat(n) + "SELECT 1" + ") ORDER BY 1".repeat(n)),
                shape(
                        "WITH",
                        180,
                        201,
                        n -> "WITH c0 AS (TABLE lake.t), "
                                + each(n, ",", i -> "c" + i + " AS (SELECT n FROM c" + (i - 1) + ")") + " TABLE c" + n),
                shape(
                        "doubling WITH",
                        7,
                        40,
                        n -> "WITH c0 AS (TABLE lake.t), "
                                + each(
                                        n,
                                        ",",
                                        i -> "c" + i + " AS (TABLE c" + (i - 1) + " UNION TABLE c" + (i - 1) + ")")
                                + " TABLE c" + n));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("shapes")
    void aShapeIsAnsweredOrRefused(String name, int answered, int refused, IntFunction<String> query) {
        assertThat(analyst.rows(query.apply(answered))).as(name).containsExactly("1");
        assertRefused(query.apply(refused));
    }

    /** As a union of its rows, the list would get a copy of each condition for each row. */
    @Test
    void aListOfConstantsIsOneTable() {
        String query = "SELECT * FROM (VALUES ('a', 1), ('bb', NULL), (NULL, 2.5)) x(s, n) WHERE s > 'a' OR n > 2";

        assertThat(analyst.rows(query)).containsExactlyInAnyOrder("bb|null", "null|2.5");
        assertThat(String.join("\n", analyst.rows("EXPLAIN " + query)))
                .contains("VALUES")
                .doesNotContain("UNION");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            chain    ; 50 ; SELECT n FROM @
            doubling ; 6  ; SELECT a.n FROM @ a JOIN @ b ON a.n = b.n
            """)
    void viewsNestUpToALimit(String name, int deepest, String body) {
        String below = "lake.t";
        for (int depth = 1; depth <= deepest; depth++) {
            analyst.rows("CREATE VIEW " + name + depth + " AS " + body.replace("@", below));
            below = name + depth;
        }

        assertThat(analyst.rows("TABLE " + below)).containsExactly("1");
        assertRefused("CREATE VIEW deeper AS " + body.replace("@", "(" + body.replace("@", below) + ")"));
    }

    private static void assertRefused(String statement) {
        assertThatThrownBy(() -> analyst.rows(statement))
                .isInstanceOfSatisfying(
                        WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }
}
