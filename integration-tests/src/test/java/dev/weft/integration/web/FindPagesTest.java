package dev.weft.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import dev.weft.web.page.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The search page, the list of tables and the page of a table. The first test fills the workspace, as a user would. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FindPagesTest {
    private static final String NAME = "<img src=x> name";
    private static final List<String> CITIES = List.of("<b>Zürich", "Hamburg", "Lisbon");

    @TempDir
    static Path folder;

    private static Weft weft;
    private static WebServer server;
    private static Browser browser;

    @BeforeAll
    static void start() {
        weft = Weft.open(folder);
        server = WebServer.start(weft, 0, Optional.empty());
        browser = new Browser(server);
    }

    @AfterAll
    static void stop() {
        Browser.closeAll(browser, server, weft);
    }

    private static void write(String file, String header, int rows, IntFunction<String> row) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(
                folder.resolve(file),
                IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    private static WebElement focused() {
        return browser.driver.switchTo().activeElement();
    }

    private static void awaitCount(String selector, int count) {
        browser.await(page -> page.findElements(By.cssSelector(selector)).size() == count);
    }

    @Test
    @Order(1)
    void aNewWorkspaceLeadsToItsSources() throws IOException {
        browser.driver.manage().deleteAllCookies();
        browser.driver.get(server.link() + "x");
        browser.find("main", "Open the link");
        browser.clearConsole();
        browser.driver.get(server.link().toString());
        assertThat(browser.driver.getCurrentUrl()).doesNotContain("token");
        browser.find("#results a[href='/sources']", "Add a source");

        write("atlas/cities.csv", "city_id," + NAME, 3, row -> (100 + row) + "," + CITIES.get(row));
        write(
                "atlas/shops.csv",
                "shop_id,city_id,<i>kind",
                120,
                row -> row + "," + (100 + row % 3) + ","
                        + (row == 2 ? "<b>bakrey" : row == 4 ? "florsit" : row % 2 == 0 ? "<b>bakery" : "florist"));
        write(
                "atlas/wide.csv",
                IntStream.range(0, 25).mapToObj(at -> "gauge " + at).collect(Collectors.joining(",")),
                1,
                row -> "7,".repeat(24) + "7");
        weft.add("atlas", folder.resolve("atlas").toString(), new Cancellation())
                .close();
        browser.open("/tables");
        browser.find("#tables a", "atlas.cities").click();
        browser.find("main", "not profiled yet");
        browser.find(".sample td", "<b>Zürich");

        browser.open("/?q=shops");
        browser.find("#results button", "Profile the sources").click();
        browser.find("#messages", "Profiled");
        browser.open("/");
        browser.find("#results li", "2 suspect cells");
    }

    @Test
    void aHitIsFoundCollectedAndOpenedByKeyboard() {
        browser.open("/");
        browser.find("#words").sendKeys("zurich img");
        browser.find(".hit mark", "img");
        browser.await(page -> String.valueOf(page.getCurrentUrl()).endsWith("/?q=zurich+img"));
        browser.driver.navigate().refresh();
        browser.find("#results mark", "Zürich");

        browser.find("#words").sendKeys(Keys.ARROW_DOWN);
        assertThat(focused().getText()).isEqualTo("atlas.cities." + NAME);
        focused().sendKeys(" ");
        browser.find("#collected", "1");
        focused().sendKeys(Keys.ENTER);
        browser.find("tr:target", NAME);
        browser.find("tr:target button", "Collected");
        browser.driver.navigate().back();
        browser.find("#words").clear();
        browser.find("#words").sendKeys("\"><qqq>\n");
        browser.find("#results", "Nothing matches \"><qqq>");
    }

    @Test
    void filtersNarrowASearchAndMoreCanBeShown() {
        browser.open("/?q=gauge");
        awaitCount(".hit", 20);
        browser.find("#more").click();
        awaitCount(".hit", 25);
        browser.await(page -> page.findElements(By.cssSelector(".hit")).get(20).equals(focused()));

        browser.open("/?source=atlas&to=102");
        browser.find("[name=from]").sendKeys("101");
        awaitCount(".hit", 3);
        browser.find("[name=from]").sendKeys("x");
        browser.find("#results .problem", "101x");

        browser.open("/?q=kind,img+name,mayor");
        browser.find("#mode").sendKeys(Keys.ARROW_DOWN);
        browser.find(".group", "lacks mayor");
        assertThat(browser.find(".group a", "Join these").getDomAttribute("href"))
                .isEqualTo(Urls.paths(List.of("atlas.shops.<i>kind", "atlas.cities." + NAME)));
    }

    @Test
    void aSuspectCellIsExplainedAndCorrectedInATableAndThroughAView() {
        browser.open(Urls.table("atlas.shops"));
        assertThat(browser.find("svg.commonest").getAccessibleName()).contains("florist: 50%");
        browser.find("#related li", "atlas.cities");
        assertThat(browser.find("#extensions a", "Open SQL").getDomAttribute("href"))
                .contains("LEFT+JOIN");
        browser.find("#trust", "2 suspects");
        browser.find("td.bad button", "<b>bakrey").click();
        assertThat(browser.find(":popover-open [name=typed]").getDomProperty("value"))
                .isEqualTo("<b>bakery");
        focused().sendKeys(Keys.ENTER);
        browser.find("#messages", "Saved as step");
        browser.find("#corrections tr", "<b>bakrey <b>bakery applied");
        browser.find("#trust", "1 suspect");

        weft.sql("CREATE VIEW \"<u>kinds\" AS SELECT * FROM atlas.shops ORDER BY shop_id", new Cancellation())
                .close();
        browser.open(Urls.table("<u>kind"));
        browser.find("h1", "<u>kind");
        browser.find(".empty", "no table or view");
        browser.clearConsole();
        browser.open("/tables?q=kinds");
        awaitCount("#tables .loading", 0);
        browser.find("#tables a", "<u>kinds").click();
        browser.find("td.bad button", "florsit").click();
        browser.find(":popover-open button", "Set to NULL").click();
        browser.find("#messages", "is NULL");
        browser.find(".sample .null");
    }

    @Test
    void theListIsPagedAndOutlivesASource() throws IOException {
        for (int at = 10; at < 65; at++) {
            write("lake/part" + at + ".csv", "id", 1, row -> "1");
        }
        weft.add("lake", folder.resolve("lake").toString(), new Cancellation()).close();
        browser.open("/tables?source=lake");
        browser.find("a[rel=next]").click();
        browser.find("#tables", "55 in all, page 2 of 2");
        browser.find("[name=q]").sendKeys("PART1");
        browser.find("#tables", "10 in all");

        Files.move(folder.resolve("atlas"), folder.resolve("away"));
        try {
            browser.open("/tables");
            browser.find("#tables .problem", "atlas does not answer");
            browser.find("#tables a", "atlas.shops").click();
            browser.find("#sample .problem");
            browser.find("svg.histogram");
            browser.find("#related li", "atlas.cities");
        } finally {
            Files.move(folder.resolve("away"), folder.resolve("atlas"));
        }
    }
}
