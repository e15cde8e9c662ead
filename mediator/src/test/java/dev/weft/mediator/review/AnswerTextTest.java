package dev.weft.mediator.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.Column;
import dev.weft.mediator.output.Formulas;
import dev.weft.mediator.worksheet.Reply;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case has the column's type, the value and suggestion as asked, those two as they came back, and the answer. */
class AnswerTextTest {
    private static final Map<String, Column> COLUMNS = Map.of(
            "text", new Column("c", DataType.TEXT, ""),
            "int", new Column("c", DataType.BIGINT, ""),
            "decimal", new Column("c", DataType.decimal(12, 3), ""),
            "date", new Column("c", DataType.DATE, ""),
            "stamp", new Column("c", DataType.TIMESTAMP, ""),
            "time", new Column("c", DataType.TIME, ""),
            "truth", new Column("c", DataType.BOOLEAN, ""),
            "mostly", new Column("c", DataType.TEXT, "", DataType.BIGINT, ""));

    private final SheetNotation habits = new SheetNotation();

    private String read(
            String type, String value, String suggestion, String backValue, String backSuggestion, String answer) {
        AskedCell cell = new AskedCell(TableName.of("s", "t"), "1", "c", value, suggestion, "");
        Map<String, String> cells = new HashMap<>();
        cells.put("value", backValue);
        cells.put("suggestion", backSuggestion);
        Reply reply = new Reply(Path.of("w.csv"), "line 2", Optional.of(cell.id()), answer, false, cells);
        return new AnswerText(cell, COLUMNS.get(type), habits).returned(reply);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text    | a            |       | a           |      | NULL         |
            int     | 1            |       | 1           |      | null         |
            text    | a            |       | a           |      | 'NULL'       | NULL
            text    | a            |       | a           |      | NULL'        | NULL
            text    | a            |       | a           |      | ''           | ``
            text    | a            |       | a           |      | ` Oslo `     | Oslo
            text    | a            |       | a           |      | 'Tis so'     | 'Tis so'
            text    | =1+1         |       | '=1+1       |      | '=1+1        | =1+1
            text    | =1+1         |       | '=1+1       |      | =1+1         | =1+1
            text    | a            |       | a           |      | '+47 555     | +47 555
            text    | 02134        |       | 2134        |      | 2134         | 02134
            text    | 0213x        | 02134 | 0213x       | 2134 | 2134         | 02134
            text    | 2134         | 02134 | 2134        | 2134 | '02134'      | 02134
            text    | 2134         | 02134 | 2134        | 02134| 2134         | 2134
            text    | 7            |       | 7.0         |      | 7.0          | 7
            text    | 12.0         |       | 12.0        |      | 12           | 12
            text    | true         |       | TRUE        |      | TRUE         | true
            text    | true         |       | true        |      | TRUE         | TRUE
            text    | 123456789012 |       | 1.23457E+11 |      | 1.23457E+11  | 123456789012
            text    | 2024-03-04   |       | 3/4/24      |      | 3/4/24       | 2024-03-04
            text    | Łódź         |       | ?ód?        |      | ?ód?         | Łódź
            text    | Köln         |       | KÃ¶ln       |      | KÃ¶ln        | Köln
            int     | 1            |       | 1           |      | 7.0          | 7
            int     | 1            |       | 1           |      | 1.2E+11      | 120000000000
            int     | 1            |       | 1           |      | 1,234        | 1234
            decimal | 1            |       | 1           |      | 12,5         | 12.5
            decimal | 1            |       | 1           |      | 1.234        | 1.234
            decimal | 1            |       | 1           |      | 1.234,5      | 1234.5
            decimal | 1.234        |       | 1,234       |      | 1,234        | 1.234
            mostly  | 1o           |       | 1o          |      | 10.0         | 10
            mostly  | 1o           |       | 1o          |      | 010          | 010
            date    | 2020-01-01   |       |             |      | 45355        | 2024-03-04
            date    | 2020-01-01   |       |             |      | 04.03.2024   | 2024-03-04
            date    | 2020-01-01   |       |             |      | 12/25/2024   | 2024-12-25
            date    | 2024-03-04   |       | 4/3/2024    |      | 4/3/2024     | 2024-03-04
            stamp   | 2024-03-04 10:15:33 | | 3/4/2024 10:15 | | 3/4/2024 10:15 | 2024-03-04 10:15:33
            stamp   | 2020-01-01 00:00:00 | |            |      | 45355.5      | 2024-03-04 12:00:00
            time    | 01:00:00     |       |             |      | 7:10 PM      | 19:10:00
            truth   | false        |       | FALSCH      |      | WAHR         | true
            """)
    void meansOneThing(
            String type,
            String value,
            String suggestion,
            String backValue,
            String backSuggestion,
            String answer,
            String meant) {
        assertThat(read(type, value, suggestion, backValue, backSuggestion, answer))
                .isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text    | a            |       | a     |      | null        | Write NULL for no value
            text    | 2134         | 02134 | 2134  | 2134 | 2134        | may be the value 2134 or the suggestion 02134
            text    | 02134        |       |       |      | 2134        | what a spreadsheet made of 02134
            text    | 02134        |       | 2134  |      | 2135        | may have lost zeros
            text    | 1-2          |       | 2-Jan |      | 2-Jan       | what a spreadsheet made of 1-2
            text    | 北京         |       | 上海  |      | 上海        | what a spreadsheet made of
            date    | 1924-03-04   |       | 2024-03-04 | | 2024-03-04  | what a spreadsheet made of
            text    | a            |       | a     |      | #NAME?      | a formula or its error
            text    | a            |       | a     |      | =E2         | a formula or its error
            int     | 1            |       | 1     |      | 1.23457E+11 | may have lost digits
            int     | 1234567890123456789 | |      |      | 1234567890123450000 | what a spreadsheet made of
            decimal | 1            |       | 1     |      | 1,234       | may be 1234 or 1.234
            date    | 2020-01-01   |       |       |      | 3/4/2024    | may be 2024-04-03 or 2024-03-04
            date    | 2020-01-01   |       |       |      | 25/12/55    | does not say its century
            date    | 2020-01-01   |       |       |      | 45355.5     | has a time of day
            """)
    void isRefusedIfItCouldMeanTwo(
            String type,
            String value,
            String suggestion,
            String backValue,
            String backSuggestion,
            String answer,
            String cause) {
        assertThatThrownBy(() -> read(type, value, suggestion, backValue, backSuggestion, answer))
                .hasMessageContaining(cause);
    }

    @Test
    void otherLinesSettleTheNotation() {
        habits.learn("2024-01-02", "02/01/2024");
        habits.learn("0,93");
        assertThat(read("date", "2020-01-01", null, null, null, "3/4/2024")).isEqualTo("2024-04-03");
        assertThat(read("decimal", "1", null, null, null, "1,234")).isEqualTo("1.234");
        assertThatThrownBy(() -> read("decimal", "1", null, null, null, "1.234"))
                .hasMessageContaining("may be");
    }

    @Property(seed = "3", tries = 2000)
    void aCopyOfTheValueAsWrittenConfirmsIt(
            @ForAll
                    @StringLength(min = 1, max = 5)
                    @Chars({'=', '+', '-', '\'', '0', '1', '.', ' ', 'N', 'U', 'L', '"'})
                    String value) {
        String written = Formulas.disarmed(AnswerText.written(value));
        assertThat(written.strip()).doesNotStartWith("=");
        assertThat(read("text", value, "other", written, "other", written)).isEqualTo(value);
    }

    @Test
    void theWordNullIsConfirmedAsItIsWritten() {
        String written = AnswerText.written("NULL");
        assertThat(read("text", "NULL", null, written, "", written)).isEqualTo("NULL");
        assertThat(read("text", "NULL", null, written, "", "NULL")).isNull();
    }
}
