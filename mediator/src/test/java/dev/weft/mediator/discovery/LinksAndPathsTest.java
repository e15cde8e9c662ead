package dev.weft.mediator.discovery;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A library, in two stores and with no declared keys. */
class LinksAndPathsTest {
    private static final List<String> TOWNS = List.of("Arnhem", "Bergen", "Cork", "Dijon", "Evora");

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void profile(@TempDir Path folder) {
        Random random = new Random(4);
        lake = new Lake(folder);
        lake.write("a.towns", "town_id,name,mayor", 5, at -> at + "," + TOWNS.get(at - 1) + ",m" + at % 2);
        lake.write("a.branches", "id,town_id,floors", 10, at -> at + "," + (1 + at % 5) + "," + (1 + at % 3));
        lake.write(
                "a.members",
                "id,name,branch_id,town,invited_by",
                200,
                at -> at + ",Member " + at % 150 + "," + (1 + at % 10) + ","
                        + (at % 13 == 0 ? "x" + at : TOWNS.get(at % 5)) + ","
                        + (at < 4 ? "" : 1 + random.nextInt(at - 1)));
        lake.write("a.books", "book_id,Full Title", 2000, at -> at + ",Title " + at % 1500);
        lake.write(
                "a.copies", "book_id,copy_no,shelf", 90, at -> (1 + at % 30) * 7 + "," + (1 + at % 4) + ",s" + at % 2);
        // Members are padded text here, with a few that are nobody; books are decimals.
        lake.write(
                "b.loans",
                "loan_id,member,book_id,days",
                1000,
                at -> at + "," + (at % 50 == 0 ? "guest" : "0" + (1 + random.nextInt(at % 2 == 0 ? 10 : 200))) + ","
                        + (1 + random.nextInt(2000)) + ".0," + (1 + random.nextInt(9)));
        lake.write("b.fines", "fine_id,member_id,reason", 300, at -> at + "," + (1 + random.nextInt(10)) + ",late");
        lake.write("b.editions", "work,printing,pages", 60, at -> "w" + at % 20 + "," + (1 + at % 3) + ",100");
        lake.write("b.errata", "work,printing,slip", 40, at -> "w" + at % 7 + "," + (1 + at % 3) + ",typo");
        lake.write("b.tags", "tag_id,book_id", 4000, at -> (1 + at / 2001) + "," + (1 + at % 2000));
        lake.write("b.orders", "order_id,book_id,amount", 100, at -> at + "," + (1 + at % 80) + "," + (1 + at % 2));
        lake.write("b.weather", "id,wind", 10, at -> at + "," + (1 + at % 4));
        lake.write("b.empty", "id,book_id", 0, at -> "");
        lake.add("a");
        lake.add("b");
        lake.profile();
    }

    private static double number(Map<String, Object> row, String column) {
        return ((Number) row.get(column)).doubleValue();
    }

    @Test
    void findsTheForeignKeysAndNoAccidents() {
        assertThat(lake.foreignKeys())
                .containsExactlyInAnyOrder(
                        "a.branches[town_id] a.towns[town_id]",
                        "a.members[branch_id] a.branches[id]",
                        "a.members[town] a.towns[name]",
                        "a.members[invited_by] a.members[id]",
                        "a.copies[book_id] a.books[book_id]",
                        "b.tags[book_id] a.books[book_id]",
                        "b.orders[book_id] a.books[book_id]",
                        "b.loans[member] a.members[id]",
                        "b.loans[book_id] a.books[book_id]",
                        "b.fines[member_id] a.members[id]",
                        "b.errata[work, printing] b.editions[work, printing]");
    }

    @Test
    void linksOfAColumnSayHowManyRowsMatch() {
        assertThat(Lake.named(lake.weft.links(Optional.of("B.LOANS.member"), Optional.of("foreign-key"))))
                .singleElement()
                .satisfies(link -> assertThat(link.get("why")).asString().startsWith("980 of 1,000 rows match"));
        assertThatThrownBy(() -> lake.weft.links(Optional.of("b.loan"), Optional.empty()))
                .hasMessageContaining("Did you mean b.loans?");
        assertThatThrownBy(() -> lake.weft.links(Optional.empty(), Optional.of("fk")))
                .hasMessageContaining("foreign-key, inclusion");
    }

    @Test
    void theCleanerPathBeatsTheShorter() {
        List<Map<String, Object>> paths = lake.paths("a.members.name", "a.towns.mayor");
        assertThat(paths).extracting(path -> path.get("rows")).containsExactly(200L, 185L);
        assertThat(paths).extracting(path -> path.get("rows_lost")).containsExactly(0L, 15L);
        assertThat(number(paths.get(1), "cleanliness"))
                .isLessThan(number(paths.get(0), "cleanliness"))
                .isLessThanOrEqualTo(number(paths.get(1), "cleanliness_after"));
        assertThat(number(paths.get(1), "cost")).isGreaterThanOrEqualTo(15);
        for (Map<String, Object> path : paths) {
            String measure = path.get("sql")
                    .toString()
                    .replaceFirst(
                            "SELECT (.*), (.*?) FROM",
                            "SELECT avg(CLEANLINESS($1) + CLEANLINESS($2)) / 2 AS mean FROM");
            assertThat(number(path, "cleanliness"))
                    .isCloseTo(number(lake.namedRows(measure).get(0), "mean"), within(0.01));
        }
    }

    @Test
    void thePathsSqlRunsAndSelectsTheColumnsInOrder() {
        Map<String, Object> path = lake.paths("a.towns.name", "a.books.\"Full Title\"", "a.members.name")
                .get(0);
        List<Map<String, Object>> rows = lake.namedRows(path.get("sql"));
        assertThat(rows).hasSize(980);
        assertThat(rows.get(0).keySet()).containsExactly("towns_name", "Full Title", "members_name");
        assertThat(path).containsEntry("rows", 980L).containsEntry("rows_lost", 20L);
    }

    @Test
    void aFanOutDoesNotWinByBeingLarge() {
        assertThat(lake.paths("a.members.name", "a.branches.floors"))
                .extracting(path -> path.get("rows"))
                .containsExactly(200L, 370L);
    }

    @Test
    void aFanOutIsEstimatedWithItsSkew() {
        Map<String, Object> path = lake.paths("b.loans.days", "b.fines.reason").get(0);
        assertThat(number(path, "rows"))
                .isCloseTo(lake.namedRows(path.get("sql")).size(), within(1.0));
    }

    @Test
    void aColumnNeedsOnlyAsMuchOfItsNameAsTellsItApart() {
        assertThat(lake.paths("members.name", "FLOORS")).isEqualTo(lake.paths("a.members.name", "a.branches.floors"));
        assertThatThrownBy(() -> lake.paths("name", "floors"))
                .hasMessage("Several columns are named name. Write one in full: a.members.name, a.towns.name.");
        assertThat(lake.weft
                        .links(Optional.of("members.name"), Optional.empty())
                        .toList())
                .isEqualTo(lake.weft
                        .links(Optional.of("a.members.name"), Optional.empty())
                        .toList());
        assertThat(lake.weft.describe("members.name", new Cancellation()).toList())
                .isEqualTo(
                        lake.weft.describe("a.members.name", new Cancellation()).toList());
        assertThatThrownBy(() -> lake.weft.describe("a.membrs", new Cancellation()))
                .hasMessageContaining("Did you mean a.members?");
        assertThat(lake.weft.workflows(new Cancellation()).export())
                .contains("paths $members.name $branches.floors")
                .doesNotContain("Left out");
    }

    @Test
    void oneTableNeedsNoJoinAndAnIslandHasNoPath() {
        assertThat(lake.paths("b.weather.wind").get(0)).containsEntry("sql", "SELECT w.wind FROM b.weather w");
        assertThat(lake.paths("b.empty.id", "a.books.book_id")).isEmpty();
    }

    @Test
    void prefersTheRouteThatMeetsManyRowsAndSeesFanOutsAcrossOneToOneLinks(@TempDir Path folder) {
        try (Lake shop = new Lake(folder)) {
            shop.write("a.addresses", "address_id,street", 200, at -> at + ",Street " + at % 150);
            shop.write("a.clerks", "clerk_id,address_id,desk", 4, at -> at + "," + at * 43 + ",d" + at % 2);
            shop.write("a.tills", "till_id,clerk_id,make", 4, at -> (10 + at) + "," + at + ",m" + at % 2);
            shop.write("a.faults", "fault_id,till_id,kind", 40, at -> at + "," + (11 + at % 4) + ",jam");
            shop.write("a.buyers", "buyer_id,address_id", 300, at -> at + "," + (1 + at % 200));
            shop.write(
                    "a.sales",
                    "sale_id,clerk_id,buyer_id,total",
                    900,
                    at -> at + "," + (1 + at % 4) + "," + (1 + at % 300) + ",5");
            shop.add("a");
            shop.profile();

            List<Map<String, Object>> paths = shop.paths("a.sales.total", "a.addresses.street");
            assertThat(paths.get(0)).containsEntry("tables", List.of("a.sales", "a.buyers", "a.addresses"));
            assertThat(paths.get(1).get("why"))
                    .asString()
                    .contains("a.clerks it meets only 4 of the 200 rows of a.addresses");
            assertThat(shop.paths("a.sales.total", "a.faults.kind").get(0).get("why"))
                    .asString()
                    .contains("fan-out");
        }
    }

    @Test
    void aFewNamesThatOccurAmongManyAreNoReference(@TempDir Path folder) {
        Random random = new Random(3);
        List<String> names = Stream.generate(() -> random.ints(6, 'a', 'z' + 1)
                        .mapToObj(Character::toString)
                        .collect(joining()))
                .limit(396)
                .toList();
        try (Lake people = new Lake(folder)) {
            people.write("a.clients", "client_id,first_name", 400, at -> (5000 + at) + "," + names.get(at % 396));
            people.write("b.staff", "staff_id,first_name", 9, at -> at + "," + names.get(at * 30));
            people.add("a");
            people.add("b");
            people.profile();
            assertThat(people.foreignKeys()).isEmpty();
        }
    }
}
