package dev.weft.adapters.files.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.source.Selection;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OptionsTest {
    private static Map<String, Object> ofTable(Map<String, Object> options) {
        return Map.of("tables", Map.of("t", options));
    }

    @Test
    void overridesTheSyntax() {
        Map<String, Object> options =
                Map.of("delimiter", ":", "quote", "~", "escape", "^", "trim", true, "encoding", "KOI8-R");

        assertThat(ReadFile.of("a:b\n1: я \n2:~x:^~~\n".getBytes(Charset.forName("KOI8-R")), options, Selection.ALL)
                        .table())
                .isEqualTo("[a, b] [[1, я], [2, x:~]]");
        assertThat(ReadFile.of("a,b\n1,\"x\n", Map.of("quote", "none")).table()).isEqualTo("[a, b] [[1, \"x]]");
        assertThat(ReadFile.of("a,b\n1,x\n", Map.of("delimiter", "none")).table())
                .isEqualTo("[a,b] [[1,x]]");
    }

    @Test
    void overridesWhichRowsAreData() {
        String text = "\"Sales\nname,n\nAda,1\nBo,2\nTotal,3\n";

        assertThat(ReadFile.of(text, Map.of("skip", 1, "footer", 0)).table())
                .isEqualTo("[name, n] [[Ada, 1], [Bo, 2], [Total, 3]]");
        assertThat(ReadFile.of(text, Map.of("skip", 1, "header", 2, "footer", 1))
                        .table())
                .isEqualTo("[name, n] [[Bo, 2]]");
        assertThat(ReadFile.of("Ada,Bern\n", Map.of("header", false, "names", List.of("who")))
                        .table())
                .isEqualTo("[who, column2] [[Ada, Bern]]");
        assertThat(ReadFile.of("1,2\n3,4\n", Map.of("header", true)).table()).isEqualTo("[1, 2] [[3, 4]]");
    }

    @Test
    void decidesNotationsForASourceATableOrAColumn() {
        String text = "a;b;c;d\n1.234;1.234;01/02/55;7\n";
        Map<String, Object> options = Map.of(
                "decimal",
                "point",
                "dates",
                "day-first",
                "first_year",
                1930,
                "tables",
                Map.of("t", Map.of("dates", "month-first", "columns", Map.of("b", "decimal-comma", "d", "text"))));

        assertThat(ReadFile.of(text, options).rows())
                .containsExactly(List.of(new BigDecimal("1.234"), 1234L, LocalDate.of(1955, 1, 2), "7"));
    }

    @Test
    void letsAColumnsValuesBeatItsSourceButNotItsTable() {
        String text = "a;b\n1.234;x\n2.5;y\n";

        assertThat(ReadFile.of(text, Map.of("decimal", "comma")).rows()).hasToString("[[1.234, x], [2.500, y]]");
        assertThat(ReadFile.of(text, ofTable(Map.of("decimal", "comma"))).rows())
                .hasToString("[[1234.0, x], [2.5, y]]");
    }

    @Test
    void namesAWrongOption() {
        Map.<Map<String, Object>, String>of(
                        Map.of("delimeter", ";"), "unknown option delimeter. Did you mean delimiter?",
                        Map.of("delimiter", "::"), "delimiter of source lake must be one character",
                        Map.of("encoding", "klingon 8"), "must be the name of an encoding",
                        Map.of("delimiter", "\""), "cannot also be the quote",
                        Map.of("skip", 9), "empty after the 9 lines to skip",
                        Map.of("header", 9), "not that many rows",
                        Map.of("names", List.of("a", "b", "c")), "names lists 3 columns, but there are 2",
                        ofTable(Map.of("dates", "dmy")), "dates of table lake.t must be day-first, month-first or",
                        ofTable(Map.of("columns", Map.of("nam", "text"))), "no column nam. Did you mean name?")
                .forEach((options, message) -> assertThatThrownBy(() -> ReadFile.of("name,n\nAda,1\n", options))
                        .hasMessageContaining(message));
    }
}
