package dev.weft.mediator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormatTest {
    private static String write(Format format, List<Field> fields, List<? extends List<?>> rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        format.write(Result.of(Rows.of(fields, rows), List.of()), out);
        return out.toString(UTF_8);
    }

    private static String column(Format format, DataType type, Object... values) throws IOException {
        return write(
                format,
                List.of(new Field("x", type)),
                Stream.of(values).map(value -> Arrays.asList(value)).toList());
    }

    @Test
    void columnsThatAScreenHasNoRoomForGoBeneathEachRowWidestFirst() throws IOException {
        List<Field> fields = List.of(
                new Field("rank", DataType.BIGINT),
                new Field("sql", DataType.TEXT),
                new Field("match", DataType.TEXT),
                new Field("basis", DataType.TEXT));
        String sql = "SELECT a, b, c, d FROM somewhere.far_away";
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Result result = Result.of(Rows.of(fields, List.of(List.of(1L, sql, "exact", "profile"))), List.of());

        Format.TABLE.write(result, new Screen(false, 19), out);

        assertThat(out.toString(UTF_8).lines())
                .containsExactly(
                        "rank  match",
                        "----  -----",
                        "   1  exact",
                        "    sql: " + sql,
                        "    basis: profile",
                        "(1 row)");
    }

    @Test
    void csvTellsNullFromTheEmptyString() throws IOException {
        assertThat(column(Format.CSV, DataType.TEXT, null, "", "a,\"b\"\nc", "é"))
                .isEqualTo("x\n\n\"\"\n\"a,\"\"b\"\"\nc\"\né\n");
    }

    @Test
    void jsonKeepsEveryDigitAndEveryColumn() throws IOException {
        List<Field> fields = List.of(
                new Field("n", DataType.decimal(38, 20)),
                new Field("n", DataType.BIGINT),
                new Field("n_2", DataType.TIMESTAMP),
                new Field("at", DataType.TIMESTAMPTZ),
                new Field("list", DataType.arrayOf(DataType.TEXT)),
                new Field("doc", DataType.JSON));
        List<Object> row = List.of(
                new BigDecimal("1E-20"),
                Long.MAX_VALUE,
                LocalDateTime.of(2020, 1, 2, 3, 4),
                Instant.EPOCH,
                Arrays.asList("😀", null),
                "{\"a\": 1}");
        assertThat(write(Format.JSON, fields, List.of(row))).isEqualTo("""
                [{"n":0.00000000000000000001,"n_3":9223372036854775807,"n_2":"2020-01-02T03:04:00",\
                "at":"1970-01-01T00:00:00Z","list":["😀",null],"doc":{"a": 1}}]
                """);
        assertThat(write(Format.JSON, fields, List.of())).isEqualTo("[]\n");
    }

    @Test
    void numbersThatJsonLacksAreText() throws IOException {
        assertThat(column(
                        Format.JSON,
                        DataType.DOUBLE,
                        Double.NaN,
                        Double.NEGATIVE_INFINITY,
                        Double.valueOf("2e23"),
                        1e7))
                .isEqualTo("[{\"x\":\"NaN\"},\n{\"x\":\"-Infinity\"},\n{\"x\":2e+23},\n{\"x\":10000000}]\n");
    }

    @Property(seed = "3", tries = 300)
    void aDoubleReadsBackTheSame(@ForAll long bits) throws IOException {
        double number = Double.longBitsToDouble(bits);
        assertThat(Double.valueOf(column(Format.CSV, DataType.DOUBLE, number).substring(2)))
                .isEqualTo(Double.valueOf(number));
    }

    @Test
    void aTableAlignsWideTextAndDisarmsControlCharacters() throws IOException {
        List<Field> fields = List.of(new Field("name", DataType.TEXT), new Field("n", DataType.BIGINT));
        List<List<Object>> rows = List.of(
                List.of("東京", 1L), List.of("e\u0301😀", 20L), List.of("\u001b[2J\n", 300L), Arrays.asList("", null));
        assertThat(write(Format.TABLE, fields, rows)).isEqualTo("""
                name            n
                -----------  ----
                東京            1
                e\u0301😀            20
                \\u001b[2J\\n   300
                             NULL
                (4 rows)
                """);
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void rowsStreamAndAFailureLeavesNoEnding(Format format) {
        Iterable<List<Long>> failing = () -> LongStream.range(0, 50_001)
                .mapToObj(n -> List.of(1_000_000 / (50_000 - n)))
                .iterator();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Result result = Result.of(Rows.of(List.of(new Field("x", DataType.BIGINT)), failing), List.of());
        assertThatThrownBy(() -> format.write(result, out)).isInstanceOf(ArithmeticException.class);
        assertThat(out.toString(UTF_8)).hasSizeGreaterThan(100_000).doesNotContain("]", "rows)");
    }
}
