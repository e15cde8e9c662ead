package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Lake;
import dev.weft.mediator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NewReviewTest {
    @Test
    void aRefreshGivesTheCostOfMuchNewReview(@TempDir Path folder) throws IOException {
        try (Lake lake = new Lake(folder)) {
            write(lake, 100, n -> String.valueOf(n % 50));
            lake.sql("CREATE MATERIALIZED VIEW stock AS SELECT id, amount FROM lake.items");
            write(lake, 2000, n -> String.valueOf(n % 50));
            assertThat(refresh(lake)).doesNotContain("review");

            write(lake, 2000, n -> n % 30 == 0 ? "x" + n + "y" : String.valueOf(n % 50 + 1));
            assertThat(refresh(lake)).contains("about 66 checks", "suspect cells", "DROP MATERIALIZED VIEW stock");
            assertThat(refresh(lake)).doesNotContain("review");

            Files.writeString(folder.resolve("weft.yaml"), "settings:\n  review_limit: 1\n", StandardOpenOption.APPEND);
            for (String row : new String[] {"1", "2"}) {
                lake.weft
                        .correct("stock", row, "amount", "7", new Cancellation())
                        .close();
            }
            write(lake, 2000, n -> n <= 2 ? "40" : n % 30 == 0 ? "x" + n + "y" : String.valueOf(n % 50 + 1));
            assertThat(refresh(lake)).contains("about 2 checks", "no longer hold");
        }
    }

    private static void write(Lake lake, int rows, IntFunction<String> amount) {
        lake.write("items", "id,amount", rows, n -> n + "," + amount.apply(n));
    }

    private static String refresh(Lake lake) {
        try (Result report = lake.weft
                .views(Progress.NONE, new Cancellation())
                .refresh(Optional.empty(), false)
                .report()) {
            return String.join("\n", report.notes());
        }
    }
}
