package dev.weft.adapters.files.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.source.Selection;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Titles, names, data and notes. */
class RowsTest {
    private static final String CLEAN = "name,n,m~Ada,1,10~Bo,2,20~Cy,4,40";

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            Sales~%s                            => above the table: line 1 (Sales)
            Sales, 2024~%s                      => above the table: line 1 (Sales, 2024)
            Sales, Q1, final, net~~%s           => above the table: line 1
            %s~~Prepared by Ann, Finance        => below the data: line 6
            Sales,,~,,~%s                       => above the table: line 1
            Exported:,2024-01-05~By:,Ann~%s     => above the table: lines 1 to 2
            Exported,2024-01-05,~By,Ann,~,,~%s  => above the table: lines 1 to 2
            ,Amounts,~%s                        => above the table: line 1
            Who,Amounts,Amounts~%s              => above the table: line 1
            name,n,m~,kg,kg~Ada,1,10~Bo,2,20~Cy,4,40 => below the names: line 2
            %s~Total,7,70                       => below the data: line 5 (Total, 7, 70)
            %s~,7,70                            => below the data: line 5
            %s~~Grand total,,70~Average,2.3,23~~Source: our books => below the data: lines 6 to 9
            %s~Source: our books, 2024          => below the data: line 5
            %s~,,~Figures are provisional,,     => below the data: line 6
            %s~(3 rows)                         => below the data: line 5
            """)
    void setsAsideWhatIsNoDataAndSaysSo(String lines, String note) {
        ReadFile file = ReadFile.ofLines(lines.replace("%s", CLEAN));

        assertThat(file.table()).isEqualTo(ReadFile.ofLines(CLEAN).table());
        assertThat(file.notes()).contains("Set aside " + note);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            1,Ada~2,Bo                      => [column1, column2] [[1, Ada], [2, Bo]]
            Our staff~~1,Ada~2,Bo           => [column1, column2] [[1, Ada], [2, Bo]]
            a@x.org,Ada~b@x.org,Bo          => [column1, column2] [[a@x.org, Ada], [b@x.org, Bo]]
            land,2022,2023~NO,5,6           => [land, 2022, 2023] [[NO, 5, 6]]
            2019,2020~2021,2022             => [column1, column2] [[2019, 2020], [2021, 2022]]
            ,a,a,a_2~0,1,2,3                => [column1, a, a_3, a_2] [[0, 1, 2, 3]]
            ,a~x,y~z,w                      => [column1, a] [[x, y], [z, w]]
            a,,~1,2,3                       => [a, column2, column3] [[1, 2, 3]]
            a,b                             => [a, b] []
            a,b~1,2~3,4,5~6                 => [a, b, column3] [[1, 2, null], [3, 4, 5], [6, null, null]]
            a,b~x,y,z,w~p,q,r,s             => [a, b, column3, column4] [[x, y, z, w], [p, q, r, s]]
            "a","b"~"1",1,2~"2",3,4         => [column1, a, b] [[1, 1, 2], [2, 3, 4]]
            "a","b"~"x","1","2"~"y","3","4" => [column1, a, b] [[x, 1, 2], [y, 3, 4]]
            firm,staff~Shell,9~Total,8      => [firm, staff] [[Shell, 9], [Total, 8]]
            name,n~Ada,1~Total,1~Bo,2       => [name, n] [[Ada, 1], [Total, 1], [Bo, 2]]
            name,n~Ada King,1~Bo Li         => [name, n] [[Ada King, 1], [Bo Li, null]]
            name,n~Ada,1~The Long Name of a Firm, => [name, n] [[Ada, 1], [The Long Name of a Firm, null]]
            Sales 2024~~n~1~2~~Source: us   => [n] [[1], [2]]
            Saved,2024-01-05~~a,b~x,y~z,w   => [a, b] [[x, y], [z, w]]
            name,n~Ada,1~~Bo                => [name, n] [[Ada, 1], [Bo, null]]
            name,n~Ada,unknown~Bo,2~Cy,3    => [name, n] [[Ada, unknown], [Bo, 2], [Cy, 3]]
            """)
    void losesNoData(String lines, String table) {
        assertThat(ReadFile.ofLines(lines).table()).isEqualTo(table);
    }

    @Test
    void setsNoTableAsideForAnotherAboveOrBelowIt() {
        assertThat(ReadFile.ofLines("a,b,c~x,y,z~~Trips~d,e,f,g,h,i~j,k,l,m,n,o")
                        .rows())
                .hasSize(4);
        assertThat(ReadFile.ofLines("a,b,c~x,y,z~~Other things~d,e~f,g").rows()).hasSize(4);
    }

    @Test
    void reportsATotalThatItKeeps() {
        assertThat(ReadFile.ofLines("a,n~x,1~Subtotal,1~y,2").notes())
                .contains("a sum counts them: 1, the first at line 3");
    }

    @Test
    void reportsRaggedAndBlankRows() {
        assertThat(ReadFile.ofLines("a,b~1,2~~3,4,5~6~7,8").notes())
                .contains("filled up with NULL: 1, the first at line 5", "added columns: 1, the first at line 4")
                .contains("Blank rows, left out: 1");
    }

    @Test
    void findsTheEndOfALongTable() {
        ReadFile file = ReadFile.of("name,n\n" + "x,1\n".repeat(1000) + "Total,1000\n");

        assertThat(file.rows()).hasSize(1000);
        assertThat(file.notes()).contains("below the data: line 1002");
    }

    @Test
    void quotesNoRowOfATableWithAnExcludedColumn() {
        byte[] bytes = "name,pay\nAda,700\nBo,77\nTotal,777\n".getBytes(StandardCharsets.UTF_8);

        assertThat(ReadFile.of(bytes, Map.of(), new Selection(List.of(), List.of("t.pay")))
                        .notes())
                .contains("line 4")
                .doesNotContain("777");
    }
}
