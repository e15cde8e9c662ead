package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Lake;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescribeTest {
    @Test
    void describeShowsTheFiguresAndSaysWhichAreSampled(@TempDir Path root) {
        try (Lake lake = new Lake(root)) {
            lake.write(
                    "shop.items",
                    "id,size,made,label",
                    12_000,
                    row -> row + "," + (1 + row % 4 / 3 * 2) + ",2024-01-0" + (1 + row % 3) + ","
                            + (row % 10 == 0 ? "none" : "Kayak-00" + row % 10));
            lake.add("shop");
            assertThatThrownBy(() -> lake.weft.describe("shop.items.id", new Cancellation()))
                    .hasMessageContaining("weft profile shop");
            lake.profile();

            assertThat(Lake.named(lake.weft.describe("shop.items", new Cancellation())))
                    .map(row -> row.get("column") + " " + row.get("sampled")
                            + (row.get("column").equals("id")
                                    ? ""
                                    : " " + row.get("median") + " " + row.get("histogram") + " " + row.get("pattern")))
                    .containsExactly(
                            "id true",
                            "size false 1 █·▃ null",
                            "made false 2024-01-02 ███ null",
                            "label false null null Aa-999 (90%)");
            assertThat(lake.weft
                            .describe("shop.items.LABEL", new Cancellation())
                            .toList())
                    .contains(
                            List.of("frequent", "Kayak-001", new BigDecimal("10.0000"), false),
                            List.of("pattern", "a", new BigDecimal("10.0000"), false),
                            List.of("word", "kayak", new BigDecimal("90.0000"), false));
            assertThatThrownBy(() -> lake.weft.describe("shop.items.lable", new Cancellation()))
                    .hasMessageContaining("label");
        }
    }
}
