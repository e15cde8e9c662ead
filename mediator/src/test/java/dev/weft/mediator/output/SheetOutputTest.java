package dev.weft.mediator.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SheetOutputTest {
    @TempDir
    Path folder;

    private String sheet(DataType type, Object... values) throws IOException {
        Path file = folder.resolve("x.xlsx");
        try (OutputStream out = Files.newOutputStream(file)) {
            SheetOutput.write(
                    Rows.of(
                            List.of(new Field("x", type)),
                            Stream.of(values).map(List::of).toList()),
                    false,
                    out);
        }
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return part(zip, "xl/worksheets/sheet1.xml") + part(zip, "xl/sharedStrings.xml");
        }
    }

    private static String part(ZipFile zip, String name) throws IOException {
        return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
    }

    @Test
    void textStaysText() throws IOException {
        assertThat(sheet(DataType.TEXT, "=1+1", "007", " a ", "b\u0001", "_x0041_"))
                .contains(">=1+1</t>", ">007</t>", "preserve\"> a </t>", ">b_x0001_</t>", ">_x005F_x0041_</t>")
                .doesNotContain("<f>");
    }

    @Test
    void whatASheetWouldRoundIsText() throws IOException {
        assertThat(sheet(DataType.BIGINT, 123456789012345L, 9007199254740993L))
                .contains("<v>123456789012345</v>", ">9007199254740993</t>");
        assertThat(sheet(DataType.decimal(38, 18), new BigDecimal("1.5"), new BigDecimal("0.123456789012345678")))
                .contains("<v>1.5</v>", ">0.123456789012345678</t>");
        assertThat(sheet(DataType.DATE, LocalDate.of(2020, 1, 1), LocalDate.of(1850, 1, 1)))
                .contains("<v>43831", ">1850-01-01</t>");
    }

    @Test
    void itsLimitsAreRefusals() {
        assertThatThrownBy(() -> sheet(DataType.TEXT, "x".repeat(32_768))).hasMessageContaining("32767 characters");
        Rows tooMany = Rows.of(
                List.of(new Field("x", DataType.TEXT)),
                Collections.nCopies(1_048_576, Collections.singletonList(null)));
        assertThatThrownBy(() -> SheetOutput.write(tooMany, false, OutputStream.nullOutputStream()))
                .hasMessageContaining("1048575 rows");
    }
}
