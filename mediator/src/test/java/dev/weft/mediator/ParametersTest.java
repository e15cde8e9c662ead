package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParametersTest {

    @AutoClose
    private static Weft weft;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        Path lake = Files.createDirectory(folder.resolve("lake"));
        Files.writeString(lake.resolve("t.csv"), "id,name,born\n1,Ann,2001-02-03\n2,O'Hara,1999-12-31\n3,Bo,\n");
        weft = Weft.open(folder.resolve("workspace"));
        weft.add("lake", lake.toString(), new Cancellation()).close();
    }

    private static List<List<Object>> rows(String sql, Object... values) {
        return weft.sql(sql, SqlOptions.DEFAULT.withParameters(Arrays.asList(values)), new Cancellation())
                .toList();
    }

    @Test
    void everyValueComesBackAsItWasGiven() {
        Object[] values = {
            true,
            Long.MIN_VALUE,
            new BigDecimal("-1234567890123456789012345678.0123456789"),
            0.1f,
            Double.NaN,
            "'); DROP VIEW v; -- \\ $1 ?",
            LocalDate.of(1, 1, 1),
            LocalTime.parse("23:59:59.999999"),
            LocalDateTime.parse("2024-03-31T02:30:00.000001"),
            Instant.parse("1969-12-31T23:59:59.999999Z"),
            new Interval(1, 2, 3),
            Arrays.asList("a", null, "b,\"c"),
            null
        };

        assertThat(rows("SELECT ?" + ", ?".repeat(values.length - 1), values)).containsExactly(Arrays.asList(values));
    }

    @Test
    void aParameterStandsWhereverAConstantDoes() {
        assertThat(rows(
                        "SELECT DISTINCT ON (id) ?||name, round(id / ?, ?) FROM lake.t WHERE id BETWEEN ? AND ?"
                                + " AND name LIKE ? AND born<? AND id = ANY(?) ORDER BY id LIMIT ? OFFSET ?",
                        "Ms ",
                        new BigDecimal("3.0"),
                        2,
                        1,
                        3,
                        "%a",
                        "2000-01-01",
                        List.of(2, 3),
                        5,
                        0))
                .containsExactly(List.of("Ms O'Hara", new BigDecimal("0.67")));
        assertThat(rows("SELECT id FROM lake.t WHERE id = ANY(?)", List.of())).isEmpty();
        assertThat(rows("SELECT id + $2 AS n FROM lake.t WHERE id > $2 AND name <> $1 GROUP BY n", "Bo", 1))
                .containsExactly(List.of(3L));
    }

    @Test
    void aNumberInOrderByIsAValueAndNoColumn() {
        assertThat(rows("SELECT id FROM lake.t ORDER BY ?, id DESC LIMIT 1", 1)).containsExactly(List.of(3L));
    }

    @Test
    void marksInQuotesAndCommentsAndJsonsOperatorAreNoParameters() {
        assertThat(rows(
                        "SELECT '?', $$ $1 $$ AS \"?\", /* ? */ doc ? 'a', doc ? ?, t.first ? ?, ?::jsonb ? key -- ?\n"
                                + "FROM (VALUES ('{\"a\": 1}'::jsonb, '[]'::jsonb, 'k')) t(doc, first, key)",
                        "a",
                        "a",
                        "{\"k\": 1}"))
                .containsExactly(List.of("?", " $1 ", true, true, false, true));
    }

    @Test
    void thePlanIsThatOfTheConstants() {
        assertThat(rows("EXPLAIN SELECT name FROM lake.t WHERE id = ? AND name > ?", 2, "A"))
                .isEqualTo(rows("EXPLAIN SELECT name FROM lake.t WHERE id = 2 AND name > 'A'"));
    }

    @Test
    void aTimestampIsNotTakenForAnInstant() {
        LocalDateTime noon = LocalDateTime.parse("2024-07-01T12:00");
        String table = "SELECT count(*) FROM (SELECT born::timestamptz AS seen, born FROM lake.t) t WHERE ";

        for (String condition : List.of(
                "seen < ?",
                "seen < ? - INTERVAL '1 day'",
                "seen < date_trunc('day', ?)",
                "seen IN (?, now())",
                "? - seen > INTERVAL '1 day'",
                "EXISTS (SELECT 1 FROM lake.t u WHERE seen < ?)")) {
            assertThatThrownBy(() -> rows(table + condition, noon), condition).hasMessageContaining("has no time zone");
        }
        for (String condition : List.of("seen < ? AT TIME ZONE 'Europe/Paris'", "born < ? AND seen < now()")) {
            assertThat(rows(table + condition, noon)).as(condition).containsExactly(List.of(2L));
        }
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> rows("SELECT ?, ?", 1))
                .hasMessage("The statement has 2 parameters, but 1 value was given.");
        assertThatThrownBy(() -> rows("SELECT 1", 1)).hasMessageContaining("has 0 parameters");
        assertThatThrownBy(() -> rows("SELECT ?, $1", 1)).hasMessageContaining("Write all parameters as ?");
        assertThatThrownBy(() -> rows("SELECT * FROM ?", "lake.t")).isInstanceOf(WeftException.class);
        assertThatThrownBy(() -> rows("SELECT 1::numeric($1)", 5)).hasMessageContaining("a whole number");
        assertThatThrownBy(() -> rows("SELECT ?", Map.of())).hasMessageContaining("A parameter must be");
        assertThatThrownBy(() -> rows("SELECT ?", new BigDecimal("1e999999999")))
                .isInstanceOf(WeftException.class);
        assertThatThrownBy(() -> rows("CREATE VIEW v AS SELECT ?", 1)).hasMessageContaining("cannot have parameters");
    }

    @Test
    void aStatementHasAShapeBeforeItRuns() {
        try (Outline outline = weft.outline(new Cancellation())) {
            assertThat(outline.shape("SELECT name, born FROM lake.t WHERE id = ? LIMIT ?"))
                    .isEqualTo(new StatementShape(
                            2, List.of(new Field("name", DataType.TEXT), new Field("born", DataType.DATE))));
            assertThat(outline.shape("SELECT date_trunc(?, born) FROM lake.t").parameters())
                    .isEqualTo(1);
            assertThat(outline.shape("SELECT nmae FROM lake.t WHERE id = ?"))
                    .isEqualTo(new StatementShape(1, List.of()));
        }
    }
}
