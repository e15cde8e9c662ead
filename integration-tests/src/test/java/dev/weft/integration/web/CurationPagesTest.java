package dev.weft.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import dev.weft.web.call.Listing;
import dev.weft.web.page.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.interactions.Actions;

class CurationPagesTest {
    private static final Cancellation NEVER = new Cancellation();

    private static Weft weft;
    private static WebServer server;
    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        Path files = Files.createDirectory(folder.resolve("files"));
        StringBuilder cities = new StringBuilder("id,<i>city\n");
        StringBuilder firms = new StringBuilder("id,<i>name,street\n");
        Random random = new Random(1);
        for (int id = 0; id < 120; id++) {
            cities.append(id + "," + (id == 7 ? "<b>Trondhiem" : id % 2 == 0 ? "<b>Trondheim" : "<b>Stavanger") + "\n");
        }
        for (int id = 0; id < 60; id++) {
            String name = "<b> " + word(random) + " " + word(random);
            String street = word(random);
            firms.append(id + "," + name + "," + street + "\n" + (100 + id) + "," + name + " Ltd," + street + "\n");
        }
        Files.writeString(files.resolve("people.csv"), cities);
        Files.writeString(files.resolve("shops.csv"), cities);
        Files.writeString(files.resolve("firms.csv"), firms);
        weft = Weft.open(folder);
        weft.add("f", files.toString(), NEVER).close();
        weft.profile(List.of(), false, Progress.NONE, NEVER).close();
        server = WebServer.start(weft, 0, Optional.empty());
        browser = new Browser(server);
    }

    private static String word(Random random) {
        return random.ints(7, 'a', 'z').mapToObj(Character::toString).collect(Collectors.joining());
    }

    @AfterAll
    static void stop() {
        Browser.closeAll(browser, server, weft);
    }

    @Test
    void aReviewSavesEachAnswerOnItsOwnQuestion() {
        browser.open(Urls.of("/review", "query", "f.people", "budget", 3));
        browser.find("button", "Start the review").click();
        browser.find("#value", "<b>Trondhiem");
        assertThat(browser.find("#suggestion mark").getText()).hasSize(1);
        String first = browser.driver.getCurrentUrl();
        press("a");
        browser.find("#sitting", "Question 2");
        assertThat(corrections()).containsExactly("7=<b>Trondheim");
        browser.find("#cleanliness", "from");

        browser.driver.navigate().refresh();
        browser.find("#sitting", "Question 2");
        String second = browser.find("#row").getText();
        String tab = browser.driver.getWindowHandle();
        browser.driver.switchTo().newWindow(WindowType.TAB).get(first);
        browser.find("#given", "<b>Trondheim");
        press("s");
        browser.find("#sitting", "Question 2");
        press("x");
        browser.find("#sitting", "Question 3");
        browser.driver.close();

        browser.driver.switchTo().window(tab);
        press("t");
        press("ask box" + Keys.ENTER);
        browser.find("#sitting", "Question 3");
        assertThat(corrections()).containsExactlyInAnyOrder("7=<b>Trondheim", second + "=ask box");
        browser.find("#left", "1 of 3");
        press("b");
        browser.find("#given", "ask box");
        press("k");
        browser.find("#sitting", "Question 3");
        assertThat(browser.find("#corrections").getText()).isEqualTo("1");
        press("s");
        browser.find("#sitting", "Question 4");
        press("k");
        browser.find("#asked", "The budget is spent");
        assertThat(browser.find("#sitting a", "See the result").getDomAttribute("href"))
                .isEqualTo(Urls.sql("SELECT * FROM f.people"));

        browser.open(first.replace("sitting=", "sitting=gone"));
        browser.find("main", "no longer open");
        assertThat(browser.find("[name=query]").getDomProperty("value")).isEqualTo("f.people");
    }

    private static List<String> corrections() {
        return rows(weft.corrections(Optional.of("f.people"), NEVER)).stream()
                .map(row -> row.text("row") + "=" + row.text("value"))
                .toList();
    }

    @Test
    void twoPeopleLabelAMatch() {
        browser.open("/matches");
        browser.find("[name=name]").sendKeys("<u>same");
        browser.find("[name=table]").sendKeys("f.firms\n");
        browser.find("article", "<b>");
        label("ann", "Label pairs");
        String ann = browser.driver.getCurrentUrl();
        String annsPair = browser.find(".pair thead").getText();
        label("bo", "Label pairs");
        assertThat(browser.find(".pair thead").getText()).isNotEqualTo(annsPair);

        browser.open(ann);
        browser.find("#sitting", "Question 1");
        press("n");
        browser.find("#sitting", "Question 2");
        press("b");
        browser.find("#given", "You said no");
        for (int question = 1; question <= 10; question++) {
            browser.find("#sitting", "Question " + question);
            press(question == 1 ? "y" : "s");
        }
        browser.find("#labels", "1 of");
        assertThat(labels()).containsExactly("ann yes");

        label("bo", "Give second opinions");
        assertThat(browser.find(".pair thead").getText()).isEqualTo(annsPair);
        press("y");
        browser.find("#asked", "No more questions");
        browser.find("a", "See the pairs found").click();
        browser.find("a", "Next").click();
        browser.find(".pager", "21 to 40");
        browser.find("article button", "Different").click();
        browser.find("article [aria-pressed=true]", "Different");
        assertThat(labels()).containsExactlyInAnyOrder("ann yes", "bo yes", "bo no");
        browser.find("a", "Answers").click();
        browser.find("td", "ann");
        browser.find("a", "Query the pairs").click();
        browser.find("#grid th", "right_street");
    }

    private static void label(String person, String button) {
        browser.open(Urls.match("<u>same"));
        browser.find("#by").clear();
        browser.find("#by").sendKeys(person);
        browser.find("button", button).click();
        browser.find("#sitting");
    }

    private static List<String> labels() {
        return rows(weft.matches(Progress.NONE, NEVER).labels("<u>same")).stream()
                .map(row -> row.text("by") + " " + row.text("answer"))
                .toList();
    }

    @Test
    void aMatchWrittenByHandShowsItsPairs() {
        weft.sql("CREATE MATCH near ON f.firms SIMILARITY jaro_winkler(a.street, b.street) THRESHOLD 1", NEVER)
                .close();
        browser.open(Urls.match("near"));
        browser.find(".pager", "1 to 20 of 60");
        browser.find("article mark", "Ltd");
    }

    @Test
    void aSuggestedRuleIsPreviewedAcceptedAndDropped() {
        browser.open("/rules");
        browser.find("[name=table]").sendKeys("f.shops\n");
        browser.find("#suggested summary", "What it would change").click();
        browser.find("#suggested td", "<b>Trondhiem");
        assertThat(rows(weft.rules(Optional.empty(), NEVER))).isEmpty();
        browser.find("#suggested button", "Accept").click();
        browser.find("#rules summary").click();
        browser.find("#rules td", "repaired");
        browser.find("#rules button", "Drop").click();
        browser.find(".confirm button", "Drop").click();
        browser.find("#messages", "Dropped the rule");
        assertThat(rows(weft.rules(Optional.empty(), NEVER))).isEmpty();
    }

    private static void press(String keys) {
        new Actions(browser.driver).sendKeys(keys).perform();
    }

    private static List<Listing.Row> rows(Result result) {
        return Listing.of(result).rows();
    }
}
