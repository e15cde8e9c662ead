package dev.weft.integration.sources;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.TrinoTestCatalog;
import dev.weft.mediator.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrinoTypesTest {
    /** A value in Trino, its type in Weft, and its value there. */
    private static final List<List<String>> CASES = """
            TINYINT '-128' | smallint | -128
            SMALLINT '32767' | smallint | 32767
            -2147483648 | integer | -2147483648
            9223372036854775807 | bigint | 9223372036854775807
            true | boolean | true
            REAL '0.1' | real | 0.1
            CAST(-infinity() AS real) | real | -Infinity
            nan() | double | NaN
            4.9e-324 | double | 4.9E-324
            DECIMAL '-1234567890123456789012345678.9012345670' | decimal(38,10) | -1234567890123456789012345678.9012345670
            CAST(' a' AS char(4)) | text | ` a`
            CAST('😀 ' AS varchar(5)) | text | `😀 `
            X'00ff' | bytea | 00ff
            JSON '{"a": [1.5, null]}' | json | {"a":[1.5,null]}
            DATE '1582-10-10' | date | 1582-10-10
            DATE '-0001-01-01' | date | -0001-01-01
            DATE '12345-01-01' | date | +12345-01-01
            TIME '23:59:59' | time | 23:59:59
            TIME '23:59:59.999999' | time | 23:59:59.999999
            TIME '23:59:59.999999999999' | text | 23:59:59.999999999999
            TIME '01:02:03.4+05:45' | text | 01:02:03.4+05:45
            TIMESTAMP '2024-03-31 02:30:00' | timestamp | 2024-03-31T02:30
            TIMESTAMP '0001-01-01 00:00:00.000001' | timestamp | 0001-01-01T00:00:00.000001
            TIMESTAMP '2024-12-31 23:59:59.999999999999' | text | 2024-12-31 23:59:59.999999999999
            TIMESTAMP '2024-10-27 02:30:00.25 +05:45' | timestamptz | 2024-10-26T20:45:00.250Z
            TIMESTAMP '2024-07-01 00:00:00.123456789 Europe/Berlin' | text | 2024-06-30 22:00:00.123456789+00
            INTERVAL -'1-2' YEAR TO MONTH | interval | P-1Y-2M
            INTERVAL '3 04:05:06.789' DAY TO SECOND | interval | P3DT4H5M6.789S
            UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59' | text | 12151fd2-7586-11e9-8f9e-2a86e4085a59
            IPADDRESS '2001:db8::1' | text | 2001:db8::1
            ST_Point(1, 2) | text | POINT (1 2)
            empty_approx_set() | bytea | 020c0000
            ARRAY[TINYINT '1', NULL] | smallint[] | [1, null]
            ARRAY['a, b', NULL, 'null'] | text[] | [a, b, null, null]
            ARRAY[1.50] | decimal(3,2)[] | [1.50]
            ARRAY[DATE '1582-10-10', NULL] | date[] | [1582-10-10, null]
            CAST(ARRAY[] AS array(date)) | date[] | []
            ARRAY[TIMESTAMP '2024-03-31 02:30:00.123456'] | timestamp[] | [2024-03-31T02:30:00.123456]
            ARRAY[TIMESTAMP '2024-01-01 00:00:00 +01:00'] | timestamptz[] | [2023-12-31T23:00:00Z]
            ARRAY[ARRAY[1], NULL, ARRAY[2, NULL]] | json | [[1],null,[2,null]]
            MAP(ARRAY[DATE '2024-01-01'], ARRAY[ARRAY[X'ff']]) | json | {"2024-01-01":["/w=="]}
            MAP(ARRAY[1], ARRAY[TIMESTAMP '2024-01-01 00:00:00.123456789']) | json | {"1":"2024-01-01 00:00:00.123456789"}
            CAST(ARRAY[ROW(1, TIME '01:00:00'), NULL] AS array(row("it's" int, t time(0)))) | json | [{"it's":1,"t":"01:00:00"},null]
            """.lines().map(line -> Stream.of(line.split(" \\| ", -1))
            .map(part -> part.replace("`", ""))
            .toList()).toList();

    @Test
    void keepsEveryValue(@TempDir Path workspace) throws Exception {
        try (TrinoTestCatalog catalog = TrinoTestCatalog.memory();
                Analyst analyst = new Analyst(workspace)) {
            String columns = IntStream.range(0, CASES.size())
                    .mapToObj(at -> "if(n = 1, " + CASES.get(at).get(0) + ") AS c" + at)
                    .collect(joining(", "));
            catalog.execute(
                    "CREATE VIEW every AS SELECT " + columns + " FROM (VALUES 1, 2) t(n)",
                    "CREATE TABLE nested AS SELECT CAST(r AS row(\"zip code\" varchar(5), \"a, b\" decimal(3,1),"
                            + " geo row(at date))) AS home, ROW(7) AS bare, TIMESTAMP '2024-01-01 00:00:00.123456789'"
                            + " AS fine FROM UNNEST(ARRAY[ROW(ROW('00501', 1.5, ROW(DATE '2024-01-01'))), NULL]) t(r)");
            analyst.add("s", catalog.location());

            try (Result result = analyst.weft.sql("SELECT * FROM s.every ORDER BY c0", new Cancellation())) {
                List<String> types =
                        result.fields().stream().map(field -> "" + field.type()).toList();
                var rows = result.toList();
                List<List<String>> read = new ArrayList<>();
                for (int at = 0; at < CASES.size(); at++) {
                    Object value = rows.get(0).get(at);
                    String text = value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : "" + value;
                    read.add(List.of(CASES.get(at).get(0), types.get(at), text));
                }
                assertThat(read).containsExactlyElementsOf(CASES);
                assertThat(rows.get(1)).containsOnlyNulls();
            }
            assertThat(analyst.rows("SELECT \"home.zip code\", \"home.a, b\", t.home.geo.at, \"bare.field1\""
                            + " FROM s.nested t WHERE fine > DATE '2024-01-01' ORDER BY 1"))
                    .containsExactly("00501|1.5|2024-01-01|7", "null|null|null|7");
            assertThat(
                            analyst.rows(
                                    "SELECT count(*) FROM s.every WHERE c10 = ' a' AND c25 < '2024-06-30 22:01+00'::timestamptz"))
                    .containsExactly("1");
        }
    }
}
