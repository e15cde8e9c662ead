package dev.weft.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An analyst's way from a word to a corrected result and back, by clicks and keys alone. */
class WholeWayTest {
    private static final Pattern SCORE = Pattern.compile("([\\d.]+)%");

    @Test
    void searchesCollectsJoinsCorrectsAndUndoes(@TempDir Path folder) throws IOException {
        try (Weft weft = Weft.open(folder)) {
            add(
                    weft,
                    "crm",
                    folder.resolve("customers.csv"),
                    "customer_id,city",
                    60,
                    n -> (500 + n) + "," + (n == 2 ? "Bergne" : n % 2 == 0 ? "Bergen" : "Trondheim"));
            add(
                    weft,
                    "shop",
                    folder.resolve("orders.csv"),
                    "order_id,customer_id,total",
                    90,
                    n -> n + "," + (501 + n % 60) + "," + (20 + n % 17));
            weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
            try (WebServer server = WebServer.start(weft, 0, Optional.empty());
                    Browser browser = new Browser(server)) {
                collect(browser, "trondheim", "crm.customers.city");
                collect(browser, "total", "shop.orders.total");
                browser.find("nav a", "Paths").click();
                browser.find("#ways > :first-child", "customer_id");
                browser.find("#ways > :first-child .primary").click();

                browser.find("#summary", "90 rows");
                double before = score(browser);
                browser.find("td.bad", "Bergne").click();
                browser.find("#panel .source", "crm.customers");
                browser.find("#panel button", "Use “Bergen”").click();
                browser.find("#summary", "up from");
                assertThat(score(browser)).isGreaterThan(before);
                assertThat(browser.find("#grid").getText()).doesNotContain("Bergne");

                String result = browser.driver.getCurrentUrl();
                browser.find("nav a", "History").click();
                browser.find("main button", "Undo").click();
                browser.find("#messages", "Undid");
                browser.driver.get(result);
                browser.find("td.bad", "Bergne");
                assertThat(score(browser)).isEqualTo(before);
            }
        }
    }

    private static void add(Weft weft, String source, Path file, String header, int rows, IntFunction<String> line)
            throws IOException {
        Files.writeString(
                file,
                IntStream.rangeClosed(1, rows).mapToObj(line).collect(Collectors.joining("\n", header + "\n", "\n")));
        weft.add(source, file.toString(), new Cancellation()).close();
    }

    private static void collect(Browser browser, String word, String column) {
        browser.find("#words").clear();
        browser.find("#words").sendKeys(word);
        browser.await(page -> {
            String button = "#results [data-collect='" + column + "']";
            if (!browser.find(button).getText().equals("Collected")) {
                browser.find(button).click();
            }
            return browser.find(button).getText().equals("Collected");
        });
    }

    private static double score(Browser browser) {
        Matcher percent = SCORE.matcher(browser.find("#summary", "%").getText());
        assertThat(percent.find()).isTrue();
        return Double.parseDouble(percent.group(1));
    }
}
