package dev.weft.adapters.files.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.source.Column;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case is the values of a column, parted by {@code ~}. */
class NotationTest {
    private static ReadFile column(String values) {
        return ReadFile.ofLines("k\tv~k\t" + values.replace("~", "~k\t"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            1,5~1.250~-3                        => decimal(5,1) [1.5, 1250.0, -3.0]
            1,234.50~1,000~(2.25)               => decimal(6,2) [1234.50, 1000.00, -2.25]
            1 234,5~12\u00A0000~7-              => decimal(6,1) [1234.5, 12000.0, -7.0]
            1'234.5~\u22122                     => decimal(5,1) [1234.5, -2.0]
            1,234,567~12,34,567~n/a             => bigint [1234567, 1234567, null]
            １２．５~3                          => decimal(3,1) [12.5, 3.0]
            1.234~0.125                         => decimal(4,3) [1.234, 0.125]
            00501~1,234,567                     => text [00501, 1,234,567]
            12345678901234567890~1              => text [12345678901234567890, 1]
            192.168.100.200~10.100.100.100      => text [192.168.100.200, 10.100.100.100]
            612 345 678~698 765 432             => text [612 345 678, 698 765 432]
            1,2,3~4,5                           => text [1,2,3, 4,5]
            1.2.10~1.3.11                       => text [1.2.10, 1.3.11]
            31/01/2024~1/2/2024~2024-03-04      => date [2024-01-31, 2024-02-01, 2024-03-04]
            1/31/2024~1/2/2024                  => date [2024-01-31, 2024-01-02]
            31.01.24~01.02.24                   => date [2024-01-31, 2024-02-01]
            01/01/2024~02/02/2024               => date [2024-01-01, 2024-02-02]
            2024/1/2~9-Mar-11~3rd Sept 2024     => date [2024-01-02, 2011-03-09, 2024-09-03]
            Jan 5, 2024~Friday, March 1, 2024   => date [2024-01-05, 2024-03-01]
            1/31/2024 1:05 PM~1/2/2024 12:00 AM => timestamp [2024-01-31T13:05, 2024-01-02T00:00]
            15/Jan/2024:10:30:00 +0100~Mon, 15 Jan 2024 10:30:00 GMT => timestamptz [2024-01-15T09:30:00Z, 2024-01-15T10:30:00Z]
            09:30~9:05:01~1:15 p.m.             => time [09:30, 09:05:01, 13:15]
            3:45~4:10                           => text [3:45, 4:10]
            """)
    void readsWhatHasOneMeaning(String values, String expected) {
        ReadFile file = column(values);
        Column column = file.schema().columns().get(1);

        assertThat(column.type() + " "
                        + file.rows().stream().map(row -> row.get(1)).toList())
                .isEqualTo(expected);
        assertThat(column.doubt()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            1.234~980                        => {decimal: point}
            1,234~980                        => {decimal: point}
            1.234~2,5~3.5                    => both decimal points and decimal commas
            01/02/2024~03/04/2024            => {dates: day-first}
            01.02.2024~2024-03-04            => {dates: day-first}
            13/01/2024~01/13/2024~01/02/2024 => some of its dates are day-first and some month-first
            24/01/15~24/02/03                => {dates: year-first}
            31/01/55~30/01/55                => {first_year: 1930}
            """)
    void keepsWhatHasTwoAsText(String values, String doubt) {
        ReadFile file = column(values);

        assertThat(file.schema().columns().get(1).doubt()).contains("lake.t.v stays text", doubt);
        assertThat(file.notes()).contains(doubt);
        assertThat(file.rows()).extracting(row -> row.get(1)).containsExactly((Object[]) values.split("~", -1));
    }

    @Test
    void takesCluesFromTheWholeFile() {
        assertThat(ReadFile.ofLines("a;b;c;d~1.250;2,5;01/02/2024;01/13/2024").rows())
                .hasToString("[[1250, 2.5, 2024-01-02, 2024-01-13]]");
        assertThat(ReadFile.ofLines("a,b~1.250,x").rows().get(0)).contains(new BigDecimal("1.250"));
        assertThat(column("01/02/2024~".repeat(5000) + "13/02/2024").rows().get(0))
                .contains(LocalDate.of(2024, 2, 1));
    }

    @Test
    void spellsPlainlyWhatFitsAmongMisfits() {
        ReadFile file = column("1.234,5~".repeat(30) + "about 7");

        assertThat(file.schema().columns().get(1).mostly()).hasToString("decimal(5,1)");
        assertThat(file.rows()).extracting(row -> row.get(1)).containsOnly("1234.5", "about 7");
    }
}
