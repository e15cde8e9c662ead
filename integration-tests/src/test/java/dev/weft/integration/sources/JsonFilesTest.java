package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFilesTest extends Lake {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'a': 1}, {'b': {'c': 'x'}}]",
                "\uFEFF{'count': 2, 'errors': [], 'result': {'rows': [{'a': 1}, {'b': {'c': 'x'}}]}}",
                "{'a': 1}\r\n\r\n{'a': NaN, 'b': {'c': 'x'}}"
            })
    void findsTheRecords(String text) throws IOException {
        write("t.json", text.replace('\'', '"'));

        assertThat(columns("t")).containsExactly("a bigint", "b.c text");
        assertThat(all("t")).containsExactly("1|null", "null|x");
    }

    @Test
    void losesNoValue() throws IOException {
        write("t.jsonl", """
                {"big": 123456789012345678901234567890, "exact": 0.10000000000000000001, "zip": "10001", "day": "2024-02-29", "tags": [1, 2.5], "o": 1, "items": [{"n": 1.10}]}
                {"o": {"p": true}}
                """);

        assertThat(columns("t"))
                .containsExactly(
                        "big decimal(30,0)",
                        "exact decimal(21,20)",
                        "zip text",
                        "day date",
                        "tags decimal(2,1)[]",
                        "o bigint",
                        "o.p boolean",
                        "items json");
        assertThat(all("t"))
                .containsExactly(
                        "123456789012345678901234567890|0.10000000000000000001|10001|2024-02-29|[1, 2.5]|1|null|[{\"n\":1.10}]",
                        "null|null|null|null|null|null|true|null");
    }

    @Test
    void keepsAMapAsJson() throws IOException {
        String map = IntStream.range(0, 600)
                .mapToObj(i -> "\"k" + i + "\": {\"v\": 1}")
                .collect(Collectors.joining(","));
        write("t.jsonl", "{\"m\": {" + map + "}, \"after\": 1}");

        assertThat(columns("t")).containsExactly("m json", "after bigint");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a': 1}/{'a': 2/{'a': 3} | line 2 starts a record that is not valid JSON at line 3
            {'a': 1}/oops             | line 2 is not valid JSON
            [/{'a': 1},/7]            | line 3 has a record that is not an object
            [{'a': 1},/{'a': 2}       | line 2 is not valid JSON
            {'a': 1, 'a': 2}          | Duplicate field
            []                        | neither rows nor columns
            """)
    void namesTheLineOfWhatIsBroken(String lines, String message) throws IOException {
        write("t.jsonl", lines.replace('/', '\n').replace('\'', '"'));

        assertThatThrownBy(() -> all("t"))
                .hasMessageContainingAll("t.jsonl", message)
                .hasMessageNotContaining("Source");
    }

    @Test
    void asksWhichOfSeveralArraysIsMeant() throws IOException {
        write("t.json", "{\"users\": [{\"id\": 1}], \"groups\": [{\"id\": 2}]}");
        assertThatThrownBy(() -> all("t")).hasMessageContainingAll("users, groups", "records: users");

        configure("tables: {t: {options: {records: groups}}}");
        assertThat(all("t")).containsExactly("2");
    }

    @Test
    void hidesExcludedFieldsInsideArraysToo() throws IOException {
        configure("exclude: ['*.secret']");
        write("t.jsonl", "{\"o\": {\"secret\": 1, \"n\": 2}, \"list\": [{\"secret\": {\"x\": 3}, \"n\": 4}]}");

        assertThat(all("t")).containsExactly("2|[{\"n\":4}]");
    }

    @Test
    void readsDatesInStringsAsInDelimitedText() throws IOException {
        write("t.jsonl", "{\"sure\": \"31/01/2024\", \"open\": \"01/02/2024\", \"code\": \"1.234\"}");
        assertThat(all("t")).containsExactly("2024-01-31|01/02/2024|1.234");
        assertThatThrownBy(() -> analyst.rows("SELECT open::date FROM lake.t"))
                .hasMessageContaining("dates: day-first");

        configure("options: {columns: {sure: text, open: month-first}}");
        assertThat(all("t")).containsExactly("31/01/2024|2024-01-02|1.234");
    }
}
