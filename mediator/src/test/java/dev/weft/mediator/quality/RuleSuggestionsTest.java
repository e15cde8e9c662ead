package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.FreshLake;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RuleSuggestionsTest extends FreshLake {
    private static final List<String> CITIES = List.of(
            "Hamburg",
            "Lisbon",
            "Marseille",
            "Rotterdam",
            "Salzburg",
            "Toulouse",
            "Valencia",
            "Warsaw",
            "Bologna",
            "Copenhagen",
            "Edinburgh",
            "Florence",
            "Gothenburg",
            "Helsinki",
            "Innsbruck",
            "L'Aquila");
    private static final List<String> STATES = List.of("pending", "shipped", "won't ship");

    @Test
    void everySuggestionRunsDoesWhatItSaysAndIsNotMadeAgain() {
        Random random = new Random(5);
        lake.write("cities", "name", CITIES.size(), line -> CITIES.get(line - 1));
        lake.write(
                "my orders", "order_id,city,depot,region,\"the \"\"state\"\"\",code,weight,price,select", 600, line -> {
                    int depot = random.nextInt(20);
                    return String.join(
                            ",",
                            String.valueOf(line == 9 ? 8 : line),
                            Map.of(20, "Marseile", 21, "Roterdam")
                                    .getOrDefault(line, CITIES.get(random.nextInt(CITIES.size()))),
                            "D" + (10 + depot),
                            CITIES.get((depot + (line == 30 ? 1 : 0)) % 4).length() + "th district",
                            Map.of(40, "shiped", 41, "returned").getOrDefault(line, STATES.get(random.nextInt(3))),
                            line == 50 ? "none yet" : "K.(" + (1000 + 7 * line) + ")",
                            line == 60 ? "heavy" : String.valueOf(10 + random.nextInt(900)),
                            line == 70 ? "9000000.5" : (20 + random.nextInt(60)) + "." + random.nextInt(100),
                            line == 80
                                    ? ""
                                    : "note "
                                            + Long.toString(random.nextLong(1L << 40), 36)
                                                    .replaceAll("\\d", "x"));
                });
        lake.profile();

        List<List<Object>> suggested = suggest("lake.my orders");
        assertThat(suggested.stream()
                        .map(row ->
                                row.subList(1, 4) + " " + row.get(4).toString().replaceFirst(".*\"my orders\" ", "")))
                .containsExactly(
                        "[foreign-key, 2, 0] CHECK (city IN (SELECT name FROM lake.cities)) REPAIR NEAREST(0.8)",
                        "[dependency, 1, 0] DEPENDS (depot) -> (region) REPAIR MOST_FREQUENT",
                        "[categories, 1, 0] CHECK (\"the \"\"state\"\"\" IN ('pending', 'returned', 'shipped', 'won''t ship')) REPAIR NEAREST(0.8)",
                        "[type, 0, 1] CHECK (weight IS NULL OR TRY_CAST(weight AS bigint) IS NOT NULL)",
                        "[unique, 0, 2] UNIQUE (order_id)",
                        "[pattern, 0, 1] CHECK (code ~ '^[[:alpha:]]+\\.\\([0-9]{4}\\)$')",
                        "[range, 0, 1] CHECK (price <= 200)",
                        "[not-null, 0, 1] CHECK (\"select\" IS NOT NULL)",
                        "[categories, 0, 0] CHECK (region IN ('6th district', '7th district', '9th district'))",
                        "[unique, 0, 0] UNIQUE (code)",
                        "[pattern, 0, 0] CHECK (depot ~ '^[[:alpha:]]+[0-9]{2}$')");
        for (List<Object> row : suggested) {
            assertThat(lake.weft
                            .sql(row.get(4).toString(), new Cancellation())
                            .notes()
                            .toString())
                    .contains("in " + row.get(2) + " row", "removes 0 rows", "flags " + row.get(3) + " row");
        }
        assertThat(suggest("lake.my orders")).isEmpty();
    }

    @Test
    void onlyFlagsWhereARepairWouldRewriteTrueValues() {
        lake.write("cities", "name", CITIES.size(), line -> CITIES.get(line - 1));
        lake.write("parts", "part_code", 80, line -> "PART-" + (1000 + 10 * line));
        lake.write(
                "sales",
                "no,city,part_code",
                400,
                line -> line + ","
                        + (line % 41 == 0 ? "Homburg" : CITIES.get(line % CITIES.size())) + ",PART-"
                        + (line == 7 ? 1801 : 1010 + 10 * (line % 79)));
        lake.profile();

        assertThat(suggest("lake.sales"))
                .filteredOn(row -> row.get(1).equals("foreign-key"))
                .hasSize(2)
                .allSatisfy(row ->
                        assertThat(row.toString()).contains("may be true").doesNotContain("REPAIR"));
    }

    @Test
    void saysAllThatAColumnDecidesInOneRuleAndNotTheReverse() {
        lake.write(
                "visits",
                "shop,town,owner",
                320,
                line -> "S" + (10 + line % 16) + "," + CITIES.get((line == 5 ? 9 : line) % 8) + ",family "
                        + (char) ('a' + (line == 6 ? 9 : line) % 16 % 7));

        assertThat(suggest("lake.visits"))
                .filteredOn(row -> row.get(1).equals("dependency"))
                .singleElement()
                .asString()
                .contains("dependency, 2, 0", "DEPENDS (shop) -> (town, owner) REPAIR MOST_FREQUENT");
    }

    @Test
    void leavesANamesakeWhereHeLives() {
        lake.write(
                "gifts",
                "donor,town",
                320,
                line -> "donor " + (char) ('a' + line % 16) + "," + CITIES.get((line == 5 ? 9 : line) % 8));

        assertThat(suggest("lake.gifts").get(0).toString())
                .contains("dependency, 0, 1", "DEPENDS (donor) -> (town)", "may be true");
    }

    private List<List<Object>> suggest(String table) {
        return lake.weft.suggestRules(table, new Cancellation()).toList();
    }
}
