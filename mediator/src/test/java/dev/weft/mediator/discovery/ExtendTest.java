package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExtendTest {

    @AutoClose
    static Lake lake;

    @BeforeAll
    static void profile(@TempDir Path root) {
        lake = new Lake(root);
        lake.write(
                "f.customers",
                "customer_id,name,email,city",
                50,
                i -> i + ",Person " + i + ",p" + i + "@example.com,town" + i % 7);
        lake.write(
                "f.orders",
                "order_id,customer_id,name,city,voucher",
                200,
                i -> (1000 + i) + "," + (i % 10 == 0 ? "" : i % 50 + 1) + ",Order " + i + ",town" + (i % 50 + 1) % 7
                        + ",V-" + i * 7);
        lake.write("f.lines", "order_id,amount", 300, i -> (1001 + i % 100) + "," + i + ".5");
        lake.write("g.campaigns", "token,channel", 200, i -> "V-" + (i + 70) * 7 + ",channel" + i % 3);
        lake.add("f");
        lake.add("g");
        lake.profile();
    }

    @Test
    void offersOnlyNewColumnsAndTheSurestFirst() {
        assertThat(extend(DiscoveryFilter.NONE))
                .extracting(row -> row.get("table") + "." + row.get("column"))
                .containsExactlyInAnyOrder(
                        "f.customers.name", "f.customers.email", "g.campaigns.channel", "f.lines.amount")
                .startsWith("f.customers.name");
    }

    @Test
    void eachQueryKeepsTheRowsAndDoesWhatWasSaid() {
        for (Map<String, Object> row : extend(DiscoveryFilter.NONE)) {
            List<Map<String, Object>> joined = lake.namedRows(row.get("sql"));
            String added = List.copyOf(joined.get(0).keySet()).get(5);
            long filled = joined.stream()
                    .filter(cells -> cells.get(added) != null)
                    .map(cells -> cells.get("order_id"))
                    .distinct()
                    .count();
            assertThat(joined.stream().map(cells -> cells.get("order_id")).distinct())
                    .hasSize(200);
            assertThat(row).containsEntry("multiplies", joined.size() > 200);
            assertThat((double) row.get("coverage")).isCloseTo(filled / 200.0, within(1e-4));
        }
    }

    @Test
    void aNamesakeWithOtherValuesIsNewEvenBesideALargeColumn(@TempDir Path root) {
        try (Lake music = new Lake(root)) {
            music.write("f.genres", "genre_id,name", 3, i -> i + ",Genre " + i);
            music.write("f.tracks", "track_id,name,genre_id", 9000, i -> i + ",Track " + i + "," + (i % 3 + 1));
            music.add("f");
            music.profile();
            assertThat(Lake.named(music.weft.extend("f.tracks", DiscoveryFilter.NONE, 50, new Cancellation())))
                    .singleElement()
                    .satisfies(row -> assertThat(row.get("sql")).asString().contains("g.name AS genres_name"));
        }
    }

    @Test
    void keepsToSourcesAndTypes() {
        assertThat(extend(new DiscoveryFilter(List.of(), Optional.of("email"))))
                .extracting(row -> row.get("column"))
                .containsExactly("email");
        assertThat(extend(new DiscoveryFilter(List.of("g"), Optional.empty())))
                .extracting(row -> row.get("column"))
                .containsExactly("channel");
    }

    private static List<Map<String, Object>> extend(DiscoveryFilter filter) {
        return Lake.named(lake.weft.extend("f.orders", filter, 50, new Cancellation()));
    }
}
