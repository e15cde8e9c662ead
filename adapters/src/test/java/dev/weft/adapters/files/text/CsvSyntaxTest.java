package dev.weft.adapters.files.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.source.Selection;
import java.nio.charset.Charset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSyntaxTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n1,\"Doe, J\"\n2,\n",
                "id,name\r\n1,\"Doe, J\"\r\n2,",
                "id,name\r1,\"Doe, J\"\r2,\r",
                "id,name\r\n1,\"Doe, J\"\n2,\r\u001A",
                "\uFEFFid;name\n1;Doe, J\n2;\n",
                "id\tname\n1\tDoe, J\n2\n",
                "id|name|\n1|Doe, J|\n2||\n",
                "\"id\";\"name\"\n\"1\";\"Doe, J\"\n\"2\";\"\"\n",
                "\n id , name \n\n1,\"Doe, J\",,\n,\n2,\n\n\n",
                "id, name\n1, \"Doe, J\"\n2, \n",
                "id | name  \n1  | Doe, J\n2  |       \n",
                "id,name\n1,'Doe, J'\n2,\n",
                "id,name\n1,Doe\\, J\n2,\n",
                "sep=:\nid:name\n1:Doe, J\n2:\n",
                "Staff, 2024\nid;name\n1;Doe, J\n2;\n",
                "```csv\nid,name\n1,\"Doe, J\"\n2,\n```\n"
            })
    void readsLikeTheCleanFile(String text) {
        assertThat(ReadFile.of(text).table()).isEqualTo("[id, name] [[1, Doe, J], [2, null]]");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            a,b~1,"say \\"hi\\""~2,x       => [a, b] [[1, say "hi"], [2, x]]
            a,b~1,"C:\\dir\\"~2,x\\y       => [a, b] [[1, C:\\dir\\], [2, x\\y]]
            a,b~1,5" nails~2,"Big" Jim     => [a, b] [[1, 5" nails], [2, "Big" Jim]]
            a,b~1,'Tis~2,'68'~3,it's       => [a, b] [[1, 'Tis], [2, '68'], [3, it's]]
            a|b~1|"open~2|x                => [a, b] [[1, "open], [2, x]]
            a,b~1, x~2,y                   => [a, b] [[1,  x], [2, y]]
            id,tags~1,a|b|c~2,d|e|f~3,g|h|i => [id, tags] [[1, a|b|c], [2, d|e|f], [3, g|h|i]]
            1,5;2,5~3,5;4,5                => [column1, column2] [[1.5, 2.5], [3.5, 4.5]]
            price~1,5~2,25                 => [price] [[1.50], [2.25]]
            name~Doe, J~Roe, K             => [name] [[Doe, J], [Roe, K]]
            name~Ada~a;b~Bo                => [name] [[Ada], [a;b], [Bo]]
            a~x~~""~~                      => [a] [[x], [null], []]
            a,b~1,""~2,~3,"x""y"           => [a, b] [[1, ], [2, null], [3, x"y]]
            """)
    void tellsSyntaxFromContent(String lines, String table) {
        assertThat(ReadFile.ofLines(lines).table()).isEqualTo(table);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,0", "UTF-8,20000", "windows-1252,0", "windows-1252,20000", "UTF-16,0", "x-UTF-16LE-BOM,0"})
    void decodesWhereverTheFirstAccentLies(String encoding, int plainRows) {
        String text = "id,name\n" + "1,Ada\n".repeat(plainRows) + "2,Señora Muñoz de la Peña paga en € por el año\n";

        assertThat(ReadFile.of(text.getBytes(Charset.forName(encoding)), Map.of(), Selection.ALL)
                        .table())
                .startsWith("[id, name]")
                .endsWith("[2, Señora Muñoz de la Peña paga en € por el año]]");
    }

    @Test
    void quotedEmptyTextIsNullOnlyWhereTheWriterHasNoOtherSpellingOfIt() {
        String start = "id,name,town~1,\"Ann\",\"Bern\"~2,\"\",\"Chur\"~";
        assertThat(ReadFile.ofLines(start + "3,\"Cy\",").rows().toString()).contains("[2, , Chur]", "[3, Cy, null]");
        assertThat(ReadFile.ofLines(start + "3,\"Cy\",\"\"").rows().toString())
                .contains("[2, null, Chur]", "[3, Cy, null]");
    }

    @Test
    void emptyQuotesThatMayMeanEitherAreNamedAndAnOptionDecides() {
        String file = "id,name,town\n1,\"Ann\",\"Bern\"\n,\"\",\"Chur\"\n";
        assertThat(ReadFile.of(file).notes()).contains("read as NULL: name.", "empty_quotes: text");

        ReadFile decided = ReadFile.of(file, Map.of("empty_quotes", "text"));
        assertThat(decided.rows().toString()).contains("[null, , Chur]");
        assertThat(decided.notes()).doesNotContain("read as NULL");
        assertThat(ReadFile.of("a,b\n1,x\n2,\"\"\n", Map.of("empty_quotes", "missing"))
                        .table())
                .isEqualTo("[a, b] [[1, x], [2, null]]");
    }

    @Test
    void takesADoubledCarriageReturnForOneLineEnd() {
        assertThat(ReadFile.of("n\r\r\n" + "12\r\r\n".repeat(20_000)).rows()).hasSize(20_000);
    }

    @Test
    void findsAnEscapeThatFirstOccursLate() {
        String text = "a,b\n" + "1,x\n".repeat(2000) + "2,\"5\\\" nails\"\n";

        assertThat(ReadFile.of(text).table()).endsWith("[2, 5\" nails]]");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            a,b~1,"x~2,y~3,z           => line 2 opens a quote
            a,b~1,"x~y"~2,"x~3,"z"~4,w => line 4 has a field that goes on
            a,b~1,"say "hi", ok"~2,w   => line 2 has a field that goes on
            ~                          => it is empty
            """)
    void namesTheFileAndLineOfWhatIsBroken(String lines, String message) {
        assertThatThrownBy(() -> ReadFile.ofLines(lines)).hasMessageContainingAll("t.csv", message);
    }

    @Test
    void refusesRowsPastTheLimits() {
        assertThatThrownBy(() -> ReadFile.of("a,b\n1,2\n" + "x,".repeat(10_000) + "x\n"))
                .hasMessageContaining("line 3 has more than 10000 fields");
        assertThatThrownBy(() -> ReadFile.of("a,b\n1,\"" + "x".repeat(17_000_000)))
                .hasMessageContaining("line 2 starts a row of more than 16 million");
    }
}
