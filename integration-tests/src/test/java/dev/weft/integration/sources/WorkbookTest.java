package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest extends Lake {
    private static final String STYLES = """
            <styleSheet><numFmts><numFmt numFmtId='164' formatCode='dd\\.mm\\.yyyy\\ hh:mm'/>
            <numFmt numFmtId='165' formatCode='00000'/><numFmt numFmtId='166' formatCode='[Red]0.00 "days"'/></numFmts>
            <cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>
            <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='166'/>
            <xf numFmtId='21'/></cellXfs></styleSheet>
            """;
    private static final String STRINGS =
            "<sst><si><r><t>a &amp;</t></r><r><t> b_x000D_</t></r><rPh><t>no</t></rPh></si></sst>";

    private static String row(int number, String... texts) {
        return Stream.of(texts)
                .map(text -> "<c t='inlineStr'><is><t>" + text + "</t></is></c>")
                .collect(Collectors.joining("", "<row r='" + number + "'>", "</row>"));
    }

    /** Writes book.xlsx with the sheets s0, s1 and so on. */
    private Path book(String settings, String... sheets) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        StringBuilder listed = new StringBuilder();
        StringBuilder links = new StringBuilder(
                "<Relationship Id='a' Type='x/styles' Target='styles.xml'/><Relationship Id='b' Type='x/sharedStrings' Target='/xl/s.xml'/>");
        for (int i = 0; i < sheets.length; i++) {
            parts.put("xl/" + i + ".xml", "<worksheet><sheetData>" + sheets[i] + "</sheetData></worksheet>");
            listed.append("<sheet name='s" + i + "' r:id='" + i + "'/>");
            links.append("<Relationship Id='" + i + "' Type='x/worksheet' Target='" + i + ".xml'/>");
        }
        parts.put("_rels/.rels", "<R><Relationship Type='x/officeDocument' Target='xl/workbook.xml'/></R>");
        parts.put("xl/workbook.xml", "<workbook xmlns:r='r'><workbookPr " + settings + "/>" + listed + "</workbook>");
        parts.put("xl/_rels/workbook.xml.rels", "<R>" + links + "</R>");
        parts.put("xl/styles.xml", STYLES);
        parts.put("xl/s.xml", STRINGS);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(lake.resolve("book.xlsx")))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return lake.resolve("book.xlsx");
    }

    @Test
    void readsCellsAsASpreadsheetMeansThem() throws IOException {
        book(
                "",
                row(1, "Our report") + row(3, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j") + """
                <row r='4'><c t='s'><v>0</v></c><c s='1'><v>45351</v></c><c s='2'><v>45351.437499999993</v></c>
                <c s='3'><v>501</v></c><c s='4'><v>2.5</v></c><c s='5'><v>0.5</v></c>
                <c><f>0.1+0.2</f><v>0.30000000000000004</v></c><c t='b'><v>1</v></c><c r='J4'><v>1.234</v></c></row>
                """,
                "<row r='1'><c s='1'/></row>");

        assertThat(all("book"))
                .containsExactly("a & b\r|2024-02-29|2024-02-29T10:30|00501|2.50|12:00|0.3|true|null|1.234");
        assertThat(notesOn("book")).contains("sheet s0");
    }

    @Test
    void countsDaysFrom1904WhereTheWorkbookDoes() throws IOException {
        book("date1904='1'", row(1, "day") + "<row><c s='1'><v>1</v></c></row>");

        assertThat(all("book")).containsExactly("1904-01-02");
    }

    @Test
    void doesNotTakeAFormulaWithoutAValueForNull() throws IOException {
        book(
                "",
                row(1, "a", "b") + "<row><c><v>1</v></c><c><f>A2*2</f><v/></c></row>"
                        + row(3, "Total").replace("</row>", "<c><f>SUM(B2:B2)</f></c></row>"));

        assertThat(all("book")).containsExactly("1|=A2*2");
    }

    @Test
    void givesATableForEachSheetAndKeepsColumnsHidden() throws IOException {
        configure("exclude: [book.pay, book.s2]");
        String sheet = row(1, "id", "pay") + row(2, "1", "9");
        book("", sheet);
        assertThat(all("book")).containsExactly("1");

        book("", sheet, sheet, sheet);
        assertThat(analyst.tables()).containsExactly("lake.book.s0", "lake.book.s1");
        assertThat(all("book.s1")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(ints = {100, Integer.MAX_VALUE})
    void refusesWhatDeclaresTooMuchOrUnpacksToMoreThanItDeclares(int declared) throws IOException {
        Path file = book("", row(1, "a") + " ".repeat(100_000));
        byte[] zip = Files.readAllBytes(file);
        int firstInDirectory = new String(zip, StandardCharsets.ISO_8859_1).indexOf("PK\1\2");
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(firstInDirectory + 24, declared);
        Files.write(file, zip);

        assertThatThrownBy(() -> all("book")).hasMessageContainingAll("book.xlsx", "1024 MB");
    }
}
