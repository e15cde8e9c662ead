package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Lake;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForeignKeysTest extends FreshLake {

    private final Random random = new Random(7);

    private int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    private List<String> found() {
        lake.add("a");
        lake.profile();
        return lake.foreignKeys();
    }

    @Test
    void strayValuesCountByTheirRowsHoweverManyTheyAre() {
        lake.write("a.depots", "id,town", 30, at -> at + ",Town " + at % 7);
        lake.write(
                "a.parcels",
                "id,depot_id,weight",
                30_000,
                at -> at + "," + (at % 12 == 0 ? "x" + at : upTo(30)) + "," + upTo(9));
        assertThat(found()).containsExactly("a.parcels[depot_id] a.depots[id]");
    }

    @Test
    void aColumnInCapitalsMeetsItsKey() {
        List<String> ports = List.of("Le Havre", "Gdansk", "Cork", "Bilbao", "Genoa", "Piraeus");
        lake.write("a.harbours", "name,berths", 6, at -> ports.get(at - 1) + ",3");
        lake.write(
                "a.voyages",
                "id,destination",
                90,
                at -> at + "," + ports.get(at % 6).toUpperCase(Locale.ROOT));
        assertThat(found()).containsExactly("a.voyages[destination] a.harbours[name]");
    }

    @Test
    void aFewCodesAreFoundInALargeKeyOfAnotherName() {
        lake.write("a.parts", "code,weight", 40_000, at -> "PX-" + 3 * at + "," + upTo(9));
        lake.write("a.recalls", "id,affects", 60, at -> at + ",PX-" + 3 * (1 + at % 12 * 1000));
        assertThat(found()).containsExactly("a.recalls[affects] a.parts[code]");
        assertThat(links(lake).get(0).toString()).contains("uses under 1% of the keys");
    }

    @Test
    void amongManyEqualCountersOnlyANameMakesALink() {
        for (int table = 0; table < 70; table++) {
            String name =
                    List.of("customer_notes_", "status_reports_", "year_plans_").get(table % 3) + table;
            lake.write("a." + name, "id,status,year", 40, at -> at + "," + upTo(3) + "," + (2000 + upTo(9)));
        }
        lake.write("a.customers", "id,status", 40, at -> at + "," + upTo(3));
        lake.write("a.shop_items", "id,status", 40, at -> at + "," + upTo(3));
        lake.write("a.game_items", "id,status", 40, at -> at + "," + upTo(3));
        lake.write("a.shop_orders", "id,customer_id,item_id", 40, at -> at + "," + upTo(40) + "," + upTo(40));
        assertThat(found())
                .containsExactlyInAnyOrder(
                        "a.shop_orders[customer_id] a.customers[id]", "a.shop_orders[item_id] a.shop_items[id]");
        assertThat(links(lake)).allMatch(link -> link.get(1).equals("a.shop_orders"));
    }

    @Test
    void monthlyFilesReferToTheirMasterAndNotToEachOther() {
        lake.write("a.products", "sku,price", 40, at -> "S" + (100 + at) + "," + upTo(9));
        List<String> expected = new ArrayList<>();
        for (int month = 1; month <= 10; month++) {
            int lacking = month;
            lake.write(
                    "a.stock_2024_" + month,
                    "sku,on_hand",
                    39,
                    at -> "S" + (at < lacking ? 100 + at : 101 + at) + "," + upTo(500));
            expected.add("a.stock_2024_" + month + "[sku] a.products[sku]");
        }
        lake.write("a.orders", "id,sku", 90, at -> at + ",S" + (110 + upTo(30)));
        expected.add("a.orders[sku] a.products[sku]");
        assertThat(found()).containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @CsvSource({"jan,feb,mar", "north,south,west", "2023_q4,2024_q1,2024_q2"})
    void partsOfTwoSeriesAreLinkedByTheirNames(String first, String second, String third) {
        List<String> expected = new ArrayList<>();
        for (String part : List.of(first, second, third)) {
            lake.write(
                    "a.staff_" + part, "staff_id,name,hours", 30, at -> at + ",Person " + at + "," + (100 + upTo(80)));
            lake.write("a.shifts_" + part, "id,staff_id", 80, at -> at + "," + upTo(30));
            expected.add("a.shifts_" + part + "[staff_id] a.staff_" + part + "[staff_id]");
        }
        assertThat(found()).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void tablesOfOneShapeThatColumnsAreNamedAfterAreNoSeries() {
        lake.write(
                "a.hr_teams", "id,team_id,title", 12, at -> at + "," + (at == 1 ? "" : upTo(at - 1)) + ",Team " + at);
        lake.write("a.hr_posts", "id,team_id,title", 60, at -> at + "," + upTo(12) + ",Post " + at);
        assertThat(found()).contains("a.hr_posts[team_id] a.hr_teams[id]");
    }

    @Test
    void tablesThatAChangeDoesNotConcernAreNotRead() throws IOException {
        lake.write("a.customers", "id,name", 900, at -> at + ",Customer " + at);
        lake.write("a.orders", "id,customer_id", 900, at -> at + "," + upTo(900));
        lake.write("b.rain", "day,fell", 20, at -> "2020-01-" + (10 + at) + ",yes");
        lake.add("b");
        List<String> before = found();

        Files.move(folder.resolve("a"), folder.resolve("away"));
        lake.write("b.rain", "day,fell", 21, at -> "2020-01-" + (10 + at) + ",no");
        assertThat(lake.profile("b")).startsWith("Profiled 1 table");
        Files.move(folder.resolve("away"), folder.resolve("a"));
        assertThat(lake.foreignKeys()).isEqualTo(before).containsExactly("a.orders[customer_id] a.customers[id]");
    }

    @Test
    void runsOverWhatChangedGiveTheLinksOfARunOverAll() throws IOException {
        List<String> things = List.of("client", "order", "client_order", "depot", "user", "part");
        things.forEach(thing -> writeAtRandom(thing, things));
        found();
        for (int change = 0; change < 8; change++) {
            String thing = things.get(random.nextInt(things.size()));
            if (change % 3 != 1 || !Files.deleteIfExists(lake.file("a." + thing))) {
                writeAtRandom(thing, things);
            }
            lake.profile();
            List<List<Object>> stepwise = links(lake);
            lake.weft.profile(List.of(), true, Progress.NONE, new Cancellation());
            assertThat(stepwise).isNotEmpty().isEqualTo(links(lake));
        }
    }

    private void writeAtRandom(String thing, List<String> things) {
        int reach = upTo(2) == 1 ? 20 : 600;
        String parent = things.get(random.nextInt(things.size()));
        lake.write(
                "a." + thing,
                "id," + parent + "_id,owner,quantity",
                List.of(20, 200, 700).get(random.nextInt(3)),
                at -> at + "," + upTo(reach) + "," + upTo(20) + "," + upTo(5));
    }

    private static List<List<Object>> links(Lake lake) {
        return Stream.of("foreign-key", "inclusion")
                .flatMap(kind -> lake.weft.links(Optional.empty(), Optional.of(kind)).toList().stream())
                .toList();
    }
}
