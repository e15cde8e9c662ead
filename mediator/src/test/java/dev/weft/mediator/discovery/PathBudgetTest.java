package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Lake;
import dev.weft.mediator.PathOptions;
import dev.weft.mediator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Sales reach a shop's area in two ways. A third of them are made in shop 7, one of eight whose area is far too large.
 * Through their depots they meet the other seven, and all shops evenly.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PathBudgetTest {
    private static final List<String> COLUMNS = List.of("a.sales.units", "a.shops.area");
    private static final OptionalDouble NONE = OptionalDouble.empty();
    private static final int SALES = 45_000;

    @AutoClose
    private static Lake lake;

    private static Path settings;

    @BeforeAll
    static void profile(@TempDir Path root) {
        lake = new Lake(root);
        settings = root.resolve("weft.yaml");
        Random random = new Random(6);
        lake.write("a.shops", "shop_id,area", 400, at -> at + "," + (at % 50 == 7 ? 9_000_000 + at : area(at)));
        lake.write("a.depots", "depot_id,shop_id", 390, at -> (5000 + at) + "," + (at + 10));
        lake.write(
                "a.sales",
                "sale_id,shop_id,depot_id,units",
                SALES,
                at -> at + "," + (at % 3 == 0 ? 7 : 1 + random.nextInt(400)) + "," + (5001 + random.nextInt(390)) + ","
                        + (at % 100 == 1 ? 800_000 + at : 1 + random.nextInt(20)));
        lake.write("a.towns", "town_id,size", 60, at -> 2 * at + "," + at % 7);
        lake.write(
                "a.fairs", "town_id,stalls", 300, at -> (2 * (1 + at % 60) - (at % 59 == 0 ? 1 : 0)) + "," + at % 11);
        lake.add("a");
        lake.profile();
    }

    private static int area(int shop) {
        return 100 + shop * 37 % 91;
    }

    private static Result ask(OptionalDouble budget, OptionalDouble quality, boolean exact) {
        return lake.weft.paths(
                COLUMNS, new PathOptions(10, budget, quality, NONE, Map.of(), exact), new Cancellation());
    }

    private static List<Map<String, Object>> forBudget(double budget, boolean exact) {
        return Lake.named(ask(OptionalDouble.of(budget), NONE, exact));
    }

    private static Map<String, Object> direct(List<Map<String, Object>> paths) {
        return paths.stream().filter(PathBudgetTest::isDirect).findFirst().orElseThrow();
    }

    private static boolean isDirect(Map<String, Object> path) {
        return ((List<?>) path.get("tables")).size() == 2;
    }

    private static double number(Map<String, Object> row, String name) {
        return ((Number) row.get(name)).doubleValue();
    }

    private static double measured(Map<String, Object> path) {
        String query = path.get("sql")
                .toString()
                .replaceFirst("SELECT .*? FROM", "SELECT avg(CLEANLINESS(units) + CLEANLINESS(area)) / 2 AS mean FROM");
        return number(lake.namedRows(query).get(0), "mean");
    }

    @Test
    void aSampleSeesTheDirtyRowThatMostRowsMeet() {
        List<Map<String, Object>> paths = lake.paths(COLUMNS.toArray(String[]::new));
        assertThat(paths).extracting(PathBudgetTest::isDirect).containsExactly(false, true);
        assertThat(direct(paths)).containsEntry("basis", "sample").containsEntry("rows", (long) SALES);
        assertThat(number(direct(paths), "cleanliness"))
                .isLessThan(0.9)
                .isCloseTo(measured(direct(paths)), within(0.005));
        assertThat(lake.paths(COLUMNS.toArray(String[]::new))).isEqualTo(paths);
    }

    @Test
    void estimatesAgreeWithRunningThePaths() {
        for (double budget : List.of(0.0, 1.0, 200.0, 1e6)) {
            Map<String, Object> exact = direct(forBudget(budget, true));
            Map<String, Object> estimate = direct(forBudget(budget, false));
            assertThat(exact).containsEntry("basis", "exact").containsEntry("rows", estimate.get("rows"));
            assertThat(number(estimate, "cleanliness_after"))
                    .isCloseTo(number(exact, "cleanliness_after"), within(0.005));
            assertThat(number(estimate, "cost"))
                    .isLessThanOrEqualTo(budget)
                    .isCloseTo(number(exact, "cost"), withinPercentage(20));
            if (budget == 0) {
                assertThat(number(exact, "cleanliness_after")).isCloseTo(measured(exact), within(1e-4));
            }
        }
    }

    @Test
    void aBudgetRanksByWhatItBuys() {
        assertThat(forBudget(0, false)).extracting(PathBudgetTest::isDirect).containsExactly(false, true);
        assertThat(forBudget(3, false)).extracting(PathBudgetTest::isDirect).containsExactly(true, false);
    }

    @Test
    void aQualityRanksByWhatItCosts() {
        double wanted = number(direct(forBudget(5, false)), "cleanliness_after") - 1e-4;
        List<Map<String, Object>> paths = Lake.named(ask(NONE, OptionalDouble.of(wanted), false));
        assertThat(paths).extracting(PathBudgetTest::isDirect).containsExactly(true, false);
        assertThat(number(paths.get(0), "cost")).isEqualTo(5).isLessThan(number(paths.get(1), "cost"));
        assertThat(paths).allMatch(path -> number(path, "cleanliness_after") >= wanted);

        Result perfect = ask(NONE, OptionalDouble.of(1), false);
        assertThat(perfect.toList()).isEmpty();
        assertThat(perfect.notes()).anyMatch(note -> note.startsWith("No path can reach a cleanliness of 1."));
    }

    @Test
    void queryCostLeavesOutAndWeighs() {
        PathOptions cheapest = new PathOptions(10, NONE, NONE, NONE, Map.of("query_cost", 1.0), false);
        Map<String, Object> first = Lake.named(lake.weft.paths(COLUMNS, cheapest, new Cancellation()))
                .get(0);
        assertThat(first).matches(PathBudgetTest::isDirect);

        PathOptions capped =
                new PathOptions(10, NONE, NONE, OptionalDouble.of(number(first, "query_cost")), Map.of(), false);
        Result result = lake.weft.paths(COLUMNS, capped, new Cancellation());
        assertThat(Lake.named(result)).extracting(PathBudgetTest::isDirect).containsExactly(true);
        assertThat(result.notes()).anyMatch(note -> note.startsWith("1 path is left out"));
    }

    @Test
    void costsAndWeightsComeFromTheSettings() throws IOException {
        String before = Files.readString(settings);
        try {
            Files.writeString(
                    settings,
                    before.replaceFirst("(?m)^( +)location:", "$1check_cost: 2.5\n$1location:")
                            + "settings:\n  path_weights: {query_cost: 1}\n");
            assertThat(lake.paths(COLUMNS.toArray(String[]::new)).get(0)).matches(PathBudgetTest::isDirect);
            assertThat(number(direct(forBudget(9, false)), "cost")).isEqualTo(7.5);
        } finally {
            Files.writeString(settings, before);
        }
    }

    @Test
    void scoresFollowADecisionOnALink() {
        double before = number(lake.paths("a.fairs.town_id").get(0), "cleanliness");
        lake.weft
                .rejectLink("a.fairs.town_id", "a.towns.town_id", new Cancellation())
                .close();
        assertThat(number(lake.paths("a.fairs.town_id").get(0), "cleanliness")).isGreaterThan(before + 0.005);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void answeringAReviewGivesWhatWasPromised(@TempDir Path folder) throws IOException {
        Map<String, Object> promise = direct(forBudget(6, false));
        StringBuilder sheet = new StringBuilder("question,answer\n");
        for (Map<String, Object> asked :
                Lake.named(lake.weft.reviewAsk(promise.get("sql").toString(), 6, new Cancellation()))) {
            sheet.append(asked.get("question") + ","
                    + area(Integer.parseInt(asked.get("row").toString())) + "\n");
        }
        lake.weft
                .reviewAnswer(Files.writeString(folder.resolve("sheet.csv"), sheet), new Cancellation())
                .close();

        Map<String, Object> now = direct(lake.paths(COLUMNS.toArray(String[]::new)));
        assertThat(measured(promise))
                .isCloseTo(number(promise, "cleanliness_after"), within(0.005))
                .isCloseTo(number(now, "cleanliness"), within(0.005));
    }
}
