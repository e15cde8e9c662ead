package dev.weft.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import dev.weft.web.page.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

class SqlPageTest {
    private static final String NAME = "<img src=x>name";
    private static final String CITIES = "SELECT id, \"" + NAME + "\", city FROM shop.people ORDER BY id";
    private static final String RUN = Keys.chord(Keys.CONTROL, Keys.ENTER);

    private static Weft weft;
    private static WebServer server;
    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        StringBuilder people = new StringBuilder("id," + NAME + ",city\n");
        for (int id = 1; id <= 150; id++) {
            people.append(
                    id + ",<b>p" + id + "</b>," + (id == 2 ? "Bergne" : id % 2 == 0 ? "Bergen" : "Trondheim") + "\n");
        }
        weft = Weft.open(folder);
        weft.add("shop", Files.writeString(folder.resolve("people.csv"), people).toString(), new Cancellation());
        weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
        server = WebServer.start(weft, 0, Optional.empty());
        browser = new Browser(server);
    }

    @AfterAll
    static void stop() {
        Browser.closeAll(browser, server, weft);
    }

    private static WebElement focused() {
        return browser.driver.switchTo().activeElement();
    }

    private static void open(String statement) {
        browser.open(Urls.sql(statement));
        browser.find(".CodeMirror-focused");
    }

    private static List<String> views() {
        return weft.completions("", new Cancellation());
    }

    @Test
    void completesMarksAMistakeAndSurvivesAReload() {
        open("");
        browser.find("#result", "Ask all your sources");
        focused().sendKeys("SELECT cty FROM peo");
        browser.find(".CodeMirror-hint-active", "shop.people");
        focused().sendKeys(Keys.ENTER + " p WHERE p.ci");
        browser.find(".CodeMirror-hint-active", "city");
        focused().sendKeys(Keys.ENTER + " = 'Bergen'" + RUN);
        browser.find("#result .problem", "There is no column cty");
        assertThat(browser.find(".mistake").getText()).isEqualTo("cty");

        focused().sendKeys(Keys.ARROW_RIGHT + "i" + RUN);
        browser.find("#summary", "74 rows");
        browser.driver.navigate().refresh();
        browser.find("#summary", "74 rows");
        focused().sendKeys(Keys.TAB);
        assertThat(focused().getDomAttribute("id")).isEqualTo("run");
        browser.driver.navigate().back();
        browser.find(".mistake", "cty");
    }

    @Test
    void aCorrectionRaisesTheScoreAndCanBeUndone() {
        open(CITIES);
        browser.find("#grid th", NAME);
        browser.find("td.bad", "Bergne");
        browser.find("#grid td").sendKeys(Keys.ARROW_DOWN);
        focused().sendKeys(Keys.END);
        focused().sendKeys(Keys.ENTER);
        browser.find("#panel button", "Use “Bergen”").click();
        browser.find("#summary", "up from");
        browser.find("td.good[aria-selected]", "Bergen");
        browser.find("#panel .source", "100% clean");
        browser.find("#undo").click();
        browser.find("td.bad[aria-selected]", "Bergne");

        browser.find("#panel button", "Set to NULL").click();
        browser.find("td.null[aria-selected]");
        browser.find("#panel .source .null");
        weft.correct("shop.people", "2", "city", "<i>Oslo", new Cancellation()).close();
        browser.find("#panel [name=typed]").sendKeys("Molde\n");
        browser.find("#panel .problem", "is now '<i>Oslo'");
        weft.branches(Progress.NONE, new Cancellation())
                .undo(OptionalLong.empty())
                .close();
        browser.find("#undo").click();
        browser.find("td.bad[aria-selected]", "Bergne");
        focused().sendKeys(Keys.ESCAPE);
        assertThat(focused().getText()).isEqualTo("Bergne");
    }

    @Test
    void aLinkChangesNothingUntilRunIsPressed() {
        open("CREATE VIEW wrong AS\nSELECT nothing FROM shop.people");
        browser.find("#result", "changes the workspace");
        focused().sendKeys(RUN);
        browser.find(".mistake", "nothing");

        open("CREATE VIEW linked AS " + CITIES);
        browser.find("#result", "changes the workspace");
        assertThat(views()).doesNotContain("linked");
        browser.find("#run").click();
        browser.await(page -> views().contains("linked"));
    }

    @Test
    void turnsPagesAndSavesAView() {
        open(CITIES);
        browser.find("#next").click();
        browser.find("#grid td", "<b>p150</b>");
        browser.driver.navigate().refresh();
        browser.find("#rows nav", "Page 2 of 2");
        browser.open(Urls.of("/sql", "q", CITIES, "page", 77));
        browser.find("#rows nav", "Page 2 of 2");
        browser.find("#save").click();
        focused().sendKeys("<b> \"all\"\n");
        browser.await(page -> views().contains("\"<b> \"\"all\"\"\""));
    }

    @Test
    void aQueryThatLineageRefusesStillGivesItsRows() {
        open(
                "WITH RECURSIVE n(i) AS (SELECT min(id) FROM shop.people UNION SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n");
        browser.find("#summary", "3 rows");
        browser.find("#rows", "These rows have no scores");
    }

    @Test
    void aLongStatementSurvivesTheSkipLinkAndAReload() {
        browser.open("/sql#q=SELECT+length('" + "x".repeat(5000) + "')");
        browser.find("#rows", "5000");

        browser.find("a.skip").sendKeys(Keys.ENTER);

        assertThat(focused().getTagName()).isEqualTo("main");
        assertThat(browser.driver.getCurrentUrl()).contains("#q=");
        browser.driver.navigate().refresh();
        browser.find("#rows", "5000");
    }

    @Test
    void drawsThePlan() {
        open("SELECT a.city, count(*) FROM shop.people a JOIN shop.people b USING (id) GROUP BY 1 WITH CLEANING");
        browser.find("#analyze").click();
        browser.find(".step.store .figures", "real rows");
        browser.find(".step.cleaning", "shop.people");
        browser.find(".step.engine", "Inner join");
    }

    @Test
    void cancelStopsTheWork() {
        String all = IntStream.range(0, 7).mapToObj(at -> "shop.people t" + at).collect(Collectors.joining(", "));
        browser.open(Urls.of(
                "/sql",
                "plain",
                true,
                "q",
                "SELECT max(t0.id * t1.id + t2.id * t3.id + t4.id * t5.id + t6.id) FROM " + all));
        browser.await(page -> isInEngine());
        browser.find("#cancel").click();
        browser.find("#result", "cancelled");
        browser.await(page -> !isInEngine());
    }

    private static boolean isInEngine() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().startsWith("org.duckdb."));
    }
}
