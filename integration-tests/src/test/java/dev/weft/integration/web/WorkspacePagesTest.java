package dev.weft.integration.web;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.JavascriptExecutor;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.interactions.Actions;

/** Sources, views, history and jobs. The tests share a workspace, and each has its own names in it. */
class WorkspacePagesTest {
    private static final String MARKUP = "<img src=x>";

    @TempDir
    static Path folder;

    private static Weft weft;
    private static WebServer server;
    private static Browser browser;

    @BeforeAll
    static void aFirstUserStartsInTheBrowser() throws IOException {
        weft = Weft.open(folder);
        server = WebServer.start(weft, 0, Optional.empty());
        browser = new Browser(server);
        Path lake = Files.createDirectory(folder.resolve("lake"));
        Files.writeString(lake.resolve("cities.csv"), "id,name,salary\n1,Oslo,5\n2,Lyno,6\n");

        browser.driver.get(server.firstLink().toString());
        browser.find(".empty", "No sources yet");
        browser.find("#add summary").click();
        browser.find("[name=exclude]").sendKeys("*.salary\n\n");
        add("lake", "lake ");
        browser.find(".said", "Added lake, with 1 table");
        browser.find("#source-lake", "not profiled");
        browser.find("#source-lake", "without *.salary");
        press("Profile lake");
        browser.find("#source-lake", "1 table profiled");
    }

    @AfterAll
    static void close() {
        Browser.closeAll(browser, server, weft);
    }

    @Test
    void aRefusedSourceKeepsItsFormAndItsPasswordStaysInIt() {
        browser.open("/sources");
        String location = "postgresql://me:hunter2@" + server.link().getAuthority() + "/db?colour=red";
        add("crm", location);
        browser.find("#refused", "cannot have the parameter colour");
        assertThat(browser.find("[name=location]").getDomProperty("value")).isEqualTo(location);
        assertThat(browser.driver.getPageSource() + browser.driver.getCurrentUrl())
                .doesNotContain("hunter2");
    }

    @Test
    void aWriteBackIsPreviewedAndARemovedSourceLeavesAMisfit() throws SQLException {
        Path file = folder.resolve("shop.sqlite");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(
                    "CREATE TABLE items (id integer PRIMARY KEY, name text); INSERT INTO items VALUES (1, 'tnet')");
        }
        weft.add("shop", file.toString(), new Cancellation()).close();
        weft.correct("shop.items", "1", "name", MARKUP, new Cancellation()).close();
        sql("CREATE VIEW stock AS SELECT * FROM shop.items");

        browser.open("/sources");
        press("Preview a write-back to shop");
        assertThat(browser.find("tr", "to write").getText()).contains("UPDATE", "tnet", MARKUP);

        browser.open("/sources");
        press("Remove shop");
        browser.driver.switchTo().activeElement().sendKeys(Keys.ENTER);
        assertThat(browser.find("#remove-shop").isDisplayed()).isFalse();
        confirm("Remove shop");
        browser.find(".said", "Removed shop");
        browser.find("#check tr", "stock");
        sql("DROP VIEW stock");
    }

    @Test
    void aRefreshTellsWhatItDidAndWhatFailed() throws IOException {
        Path sales = Files.writeString(folder.resolve("lake/sales.csv"), "id,amount\n1,10\n2,20\n");
        Path lost = Files.writeString(folder.resolve("lake/lost.csv"), "id\n1\n");
        sql("CREATE VIEW sold AS SELECT id, amount FROM lake.sales");
        sql("CREATE MATERIALIZED VIEW \"" + MARKUP + "\" AS SELECT * FROM sold");
        sql("CREATE MATERIALIZED VIEW orphan AS SELECT * FROM lake.lost");
        Files.writeString(folder.resolve("weft.yaml"), "settings:\n  review_limit: 0.5\n", APPEND);
        weft.correct("lake.sales", "1", "amount", "11", new Cancellation()).close();
        Files.writeString(sales, "id,amount\n1,12\n2,20\n3,30\n");
        Files.delete(lost);

        browser.open("/views");
        WebElement card = browser.find(".view", MARKUP);
        assertThat(card.getText()).contains("stale", "SELECT * FROM sold");
        assertThat(card.findElement(By.cssSelector(".parts .parts")).getText()).isEqualTo("lake.sales table");
        card.findElement(By.linkText("Query")).click();
        browser.find("#rows .hint a", "Refresh on the Views page").click();
        browser.find("#refresh-all").click();
        WebElement next = browser.find("#report, #onward");
        if (next.getTagName().equals("a")) {
            browser.find(".problem", "Not refreshed, and still as before: orphan");
            next.click();
        }
        browser.find("#report");
        browser.driver.navigate().refresh();
        assertThat(browser.find("#report tr", "orphan").getText()).contains("failed", "lost");
        assertThat(browser.find("#report tr", MARKUP).getText()).containsPattern("(updated|rebuilt) 3");
        assertThat(browser.find(".view", MARKUP)
                        .findElement(By.className("tag"))
                        .getText())
                .isEqualTo("fresh");

        browser.find(".offer", MARKUP + " needs new review");
        confirm("Drop " + MARKUP);
        browser.find(".said", MARKUP);
        assertThat(browser.find("#views").getText()).contains("orphan").doesNotContain(MARKUP);
    }

    @Test
    void aBranchIsComparedAndAnOldPageUndoesNoOtherStep() {
        browser.open("/history");
        browser.find("#new-branch [name=name]").sendKeys("trial\n");
        browser.find(".said", "switched to it");
        weft.correct("lake.cities", "2", "name", MARKUP, new Cancellation()).close();
        browser.open("/sources/write-back?name=lake");
        browser.find("#copy");
        assertThat(((JavascriptExecutor) browser.driver)
                        .executeScript(
                                "return fetch(arguments[0].href).then(sent => sent.text())", browser.find("#download")))
                .asString()
                .startsWith("PK")
                .contains("cities.csv");
        browser.find("tr", MARKUP);

        browser.open("/history");
        press("Compare with main");
        assertThat(browser.find("#different-steps tr", MARKUP).getText()).startsWith("trial");
        browser.find("[name=query]").sendKeys("SELECT name FROM lake.cities", Keys.TAB, Keys.ENTER);
        browser.find("#different-rows tr", "main 1 Lyno");
        browser.find("#different-rows tr", "trial 1 " + MARKUP);

        browser.open("/history");
        weft.correct("lake.cities", "1", "name", "Bergen", new Cancellation()).close();
        browser.find("#undo").click();
        browser.find("#steps s", MARKUP);
        assertThat(cities()).containsExactly("Bergen", "Lyno");
        browser.find("#redo").click();
        browser.find(".said", "Redid");
        assertThat(cities()).containsExactly("Bergen", MARKUP);

        weft.branches(Progress.NONE, new Cancellation())
                .create("other", OptionalLong.empty(), true)
                .close();
        browser.find("#undo").click();
        browser.find(".problem", "the workspace is now on other");
        assertThat(cities()).containsExactly("Bergen", MARKUP);

        browser.open("/history");
        press("Switch to main");
        browser.find(".said", "Switched to main");
        confirm("Delete the branch other");
        browser.find(".said", "brings it back");
        assertThat(cities()).containsExactly("Oslo", "Lyno");
    }

    @Test
    void theHistoryIsPagedAndCanBeDownloaded() {
        for (int number = 1; number <= 51; number++) {
            sql("CREATE OR REPLACE VIEW counted AS SELECT " + number + " AS n");
        }
        browser.open("/history");
        browser.find("tbody tr:first-child", "SELECT 51 AS n");
        browser.find("[rel=next]").click();
        browser.find("tbody tr:first-child", "SELECT 1 AS n")
                .findElement(By.tagName("button"))
                .click();
        browser.find("#steps s", "SELECT 1 AS n");
        assertThat(browser.driver.getCurrentUrl()).endsWith("page=2");

        assertThat(download("A script")).contains("SELECT 51 AS n");
        assertThat(download("A backup")).startsWith("PK");
    }

    /** The store accepts connections and never answers, so its profile runs until the test ends it. */
    @Test
    void aJobOutlivesItsTabAndCancelStopsIt() throws IOException {
        Path config = folder.resolve("weft.yaml");
        String before = Files.readString(config);
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Files.writeString(
                    config,
                    before.replace(
                            "sources:\n",
                            "sources:\n  silent:\n    location: postgresql://me@127.0.0.1:" + silent.getLocalPort()
                                    + "/db?connect_timeout=300&sslmode=disable\n"));
            String first = browser.driver.getWindowHandle();
            browser.driver.switchTo().newWindow(WindowType.TAB);
            browser.open("/sources");
            browser.find("#source-lake", "It answers");
            browser.find("#source-silent", "Asking it");
            press("Profile silent");
            browser.find("progress");
            browser.driver.close();
            browser.driver.switchTo().window(first);

            browser.open("/jobs");
            browser.find("#jobs tr", "Profile silent running");
            pressAfterAPoll("#jobs a", "#jobs");
            pressAfterAPoll("#cancel", "progress");
            browser.find("#job .tag", "cancelled");

            // It has let go of the index, which one profile holds at a time.
            weft.profile(List.of("lake"), false, Progress.NONE, new Cancellation())
                    .close();
        } finally {
            Files.writeString(config, before);
        }
    }

    /** Gives a control the focus, which it must keep while a part is replaced, and then presses Enter. */
    private static void pressAfterAPoll(String control, String polled) {
        String id = browser.await(page -> {
            WebElement element = page.findElement(By.cssSelector(control));
            element.sendKeys("");
            return element.getDomAttribute("id");
        });
        WebElement old = browser.find(polled);
        browser.await(page -> !page.findElement(By.cssSelector(polled)).equals(old));
        browser.await(page -> id.equals(page.switchTo().activeElement().getDomAttribute("id")));
        new Actions(browser.driver).sendKeys(Keys.ENTER).perform();
    }

    private static String download(String link) {
        return String.valueOf(((JavascriptExecutor) browser.driver)
                .executeScript(
                        "return fetch(arguments[0].href).then(answer => answer.text())",
                        browser.find("#downloads a", link)));
    }

    private static void add(String name, String location) {
        browser.find("#add [name=name]").sendKeys(name);
        browser.find("#add [name=location]").sendKeys(location, Keys.ENTER);
    }

    private static void press(String label) {
        browser.find("[aria-label='" + label + "']").sendKeys(Keys.ENTER);
    }

    private static void confirm(String label) {
        press(label);
        browser.find(":popover-open .danger").click();
    }

    private static void sql(String statement) {
        weft.sql(statement, new Cancellation()).close();
    }

    private static List<Object> cities() {
        try (Result rows = weft.sql("SELECT name FROM lake.cities ORDER BY id", new Cancellation())) {
            return rows.toList().stream().<Object>map(row -> row.get(0)).toList();
        }
    }
}
