package dev.weft.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.JoinWays;
import dev.weft.mediator.PathOptions;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import dev.weft.web.call.Listing;
import dev.weft.web.page.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.JavascriptExecutor;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** People meet items through many orders, some with an odd item, or through few and clean wishes. */
class GraphAndPathsTest {
    private static final String PEOPLE = "shop.<b>people";
    private static final String NAME = PEOPLE + ".<img src=x>name";
    private static final List<String> COLUMNS = List.of(NAME, "shop.items.price");
    private static final int SPOKES = 26;

    private static Weft weft;
    private static WebServer server;
    private static Browser browser;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException, SQLException {
        Path file = folder.resolve("shop.sqlite");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = connection.createStatement()) {
            sql.executeUpdate("""
                    CREATE TABLE n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400) SELECT i FROM n;
                    CREATE TABLE "<b>people" (id INTEGER PRIMARY KEY, "<img src=x>name" TEXT);
                    CREATE TABLE items (id INTEGER PRIMARY KEY, price INTEGER);
                    CREATE TABLE orders ("by, ""whom"" " INTEGER REFERENCES "<b>people", item INTEGER REFERENCES items);
                    CREATE TABLE wishes (wisher INTEGER REFERENCES "<b>people", item INTEGER REFERENCES items);
                    CREATE TABLE hub (code TEXT PRIMARY KEY);
                    INSERT INTO "<b>people" SELECT 1000 + i, 'Person ' || (1000 + i) FROM n WHERE i <= 100;
                    INSERT INTO items SELECT 5000 + i, iif(i > 196, 9000000 * i, 20 + i % 17) FROM n WHERE i <= 200;
                    INSERT INTO orders SELECT 1001 + i % 97, 5001 + i % 200 FROM n;
                    INSERT INTO wishes SELECT 1000 + i, 5000 + 2 * i FROM n WHERE i <= 40;
                    DROP TABLE n;
                    """);
            for (int spoke = 10; spoke < 10 + SPOKES; spoke++) {
                sql.executeUpdate("CREATE TABLE spoke" + spoke + " (code TEXT REFERENCES hub)");
            }
        }
        Path notes = Files.writeString(folder.resolve("notes.csv"), "remark\nnone\n");
        weft = Weft.open(folder);
        weft.add("shop", file.toString(), new Cancellation()).close();
        weft.add("desk", notes.toString(), new Cancellation()).close();
        weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
        server = WebServer.start(weft, 0, Optional.empty());
        browser = new Browser(server);
    }

    @AfterAll
    static void stop() {
        Browser.closeAll(browser, server, weft);
    }

    @Test
    void theCurvesAgreeWithPathsAtEveryBudget() {
        JoinWays found = weft.linkage(new Cancellation()).ways(COLUMNS, 4, 37);
        assertThat(found.budgets()).startsWith(0L, 1L).contains(37L).isSorted();
        assertThat(found.ways()).hasSize(2);
        for (int stop = 0; stop < found.budgets().size(); stop++) {
            OptionalDouble budget = stop == 0
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(found.budgets().get(stop).doubleValue());
            PathOptions options =
                    new PathOptions(4, budget, OptionalDouble.empty(), OptionalDouble.empty(), Map.of(), false);
            List<Listing.Row> rows =
                    Listing.of(weft.paths(COLUMNS, options, new Cancellation())).rows();
            for (JoinWays.Way way : found.ways()) {
                Listing.Row row = rows.get(way.ranks().get(stop) - 1);
                assertThat(way.sql()).contains("\nJOIN ").isEqualToNormalizingWhitespace(row.text("sql"));
                assertThat(way.cleanliness().get(stop))
                        .isEqualTo(row.number(stop == 0 ? "cleanliness" : "cleanliness_after"));
            }
        }
    }

    @Test
    void aUserAddsAndRemovesColumns() {
        browser.open("/paths");
        browser.find(".empty", "No columns yet");
        browser.find("[name=q]").sendKeys("price");
        browser.find("[aria-label='Add shop.items.price']").sendKeys(Keys.ENTER);
        browser.find("#ways", "needs no join");
        browser.find("[name=q]").sendKeys("notes");
        browser.find("[aria-label='List the columns of desk.notes']").click();
        browser.find("#found li", "text").findElement(By.tagName("a")).click();
        browser.find(".empty", "No chain of links");
        browser.find("#collected", "2");

        browser.find("[aria-label='Remove desk.notes.remark']").click();
        browser.find("#ways", "needs no join");
        browser.open("/paths");
        browser.find("#columns", "shop.items.price");
        browser.find("a", "Remove all").click();
        browser.find(".empty", "No columns yet");

        browser.open(Urls.paths(List.of("shop.items.<gone>")));
        browser.find(".problem", "<gone>");
    }

    @Test
    void theBudgetReranksAndSurvivesAReload() {
        browser.open(Urls.paths(COLUMNS));
        browser.find("#ways > :first-child .diagram", "orders");
        browser.find(".diagram", "<img src=x>name");

        browser.find("#budget").sendKeys(Keys.ARROW_RIGHT);
        browser.find("#ways > :first-child .diagram", "wishes");
        String moved = browser.find("#ranking").getText();
        assertThat(browser.driver.getCurrentUrl()).contains("budget=1");

        browser.driver.navigate().refresh();
        browser.find("#checks", "1 check");
        assertThat(browser.find("#ranking").getText()).isEqualTo(moved);
        assertThat(browser.find("#ways .primary").getDomAttribute("href"))
                .isEqualTo(Urls.sql(browser.find("#ways pre").getText()));
    }

    @Test
    void aWayIsSavedUnderAnyName() {
        browser.open(Urls.paths(COLUMNS));
        browser.find("#ways summary").click();
        browser.find("[name=materialized]").click();
        browser.find("[name=name]").sendKeys("my \"<i>\" AS x; --\n");
        browser.await(page -> !page.getCurrentUrl().contains("/paths"));
        browser.await(unused -> !Listing.of(
                        weft.views(Progress.NONE, new Cancellation()).list())
                .rows()
                .isEmpty());
        try (Result rows = weft.sql("SELECT count(*) FROM \"my \"\"<i>\"\" AS x; --\"", new Cancellation())) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.get(0)).isEqualTo(400L);
        }
    }

    @Test
    void theDrawingExpandsAndShowsEvidence() {
        browser.open("/graph");
        browser.find("#tables tbody tr:first-child", "shop.hub");
        browser.find("[name=named]").sendKeys("PEOP");
        browser.find("#tables tbody tr:first-child a", PEOPLE).click();
        awaitDrawn("<b>people", "orders", "wishes");

        clickInDrawing("graph.nodes('[label=\"orders\"]').renderedPosition()");
        awaitDrawn("<b>people", "items", "orders", "wishes");
        assertThat(browser.driver.getCurrentUrl()).contains("open=shop.orders");
        clickInDrawing("graph.nodes('[label=\"items\"]').connectedEdges().renderedMidpoint()");
        browser.find("details[open]", "400 of 400 rows");
        browser.await(page -> page.getCurrentUrl().contains("link="));

        browser.driver.navigate().refresh();
        browser.find("details[open]", "shop.items.id");
        browser.find("#theme").click();
        browser.driver.navigate().back();
        awaitDrawn("<b>people", "orders", "wishes");
        browser.find("#kind-foreign-key").click();
        browser.find("#list", "no links of the chosen kinds");
    }

    @Test
    void aLinkIsConfirmedAndRejectedByKeyboard() {
        browser.open(Urls.graph(PEOPLE));
        browser.find("[aria-label='Expand shop.wishes']").sendKeys(Keys.ENTER);
        browser.await(page ->
                "Collapse shop.wishes".equals(page.switchTo().activeElement().getAccessibleName()));
        browser.find("summary", "whom").sendKeys(Keys.ENTER);
        browser.find("details[open] button", "Confirm").sendKeys(Keys.ENTER);
        browser.find("#messages", "Confirmed the link");
        browser.find("details[open]", "confirmed by a user");

        browser.find("details[open] button", "Reject").sendKeys(Keys.ENTER);
        browser.find("#messages", "Rejected the link");
        awaitDrawn("<b>people", "items", "wishes");
        weft.branches(Progress.NONE, new Cancellation())
                .undo(OptionalLong.empty())
                .close();
    }

    @Test
    void aHubShowsItsBestNeighboursAndAFilterReachesTheRest() {
        browser.open(Urls.graph("shop.hub"));
        browser.find("#list", "Showing 24 of " + SPOKES + " linked tables");
        assertThat(drawn()).hasSize(25);
        browser.find("#named").sendKeys("spoke35\n");
        awaitDrawn("hub", "spoke35");
    }

    private static void awaitDrawn(String... labels) {
        browser.await(unused -> drawn().equals(List.of(labels)));
    }

    private static List<?> drawn() {
        return (List<?>) inDrawing("graph.nodes().map(node => node.data('label')).sort()");
    }

    private static void clickInDrawing(String point) {
        Map<?, ?> at = (Map<?, ?>) inDrawing(point);
        WebElement drawing = browser.find("#drawing");
        new Actions(browser.driver)
                .moveToLocation(
                        drawing.getLocation().x + ((Number) at.get("x")).intValue(),
                        drawing.getLocation().y + ((Number) at.get("y")).intValue())
                .click()
                .perform();
    }

    private static Object inDrawing(String expression) {
        return Objects.requireNonNull(((JavascriptExecutor) browser.driver)
                .executeScript("const graph = document.getElementById('drawing')._cyreg.cy; return " + expression));
    }
}
