package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.openqa.selenium.support.ui.ExpectedConditions.textMatches;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.WebDriverWait;

class SearchPageTest {
    @Test
    void aUserSignsInSearchesAndReloads(@TempDir Path folder) throws IOException {
        WebDriver browser = startBrowser();
        try (Weft weft = Weft.open(folder);
                WebServer server = WebServer.start(weft, 0, Optional.empty())) {
            Path file = Files.writeString(folder.resolve("cities.csv"), "id,<img src=x>name\n1,Zürich\n2,Oslo\n");
            weft.add("atlas", file.toString(), new Cancellation());

            browser.get(server.link() + "x");
            awaitResults(browser, "Open the link");
            browser.manage().logs().get(LogType.BROWSER);
            browser.get(server.link().toString());
            assertThat(browser.getCurrentUrl()).doesNotContain("token");
            browser.switchTo().activeElement().sendKeys("Zür");
            awaitResults(browser, "weft profile");

            weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
            browser.switchTo().activeElement().sendKeys("ich");
            awaitResults(browser, "atlas.cities.<img src=x>name");
            browser.navigate().refresh();
            awaitResults(browser, "atlas.cities.<img src=x>name");
            assertThat(browser.findElement(By.name("q")).getDomProperty("value"))
                    .isEqualTo("Zürich");
            assertThat(browser.findElement(By.tagName("mark")).getText()).isEqualTo("Zürich");

            browser.findElement(By.name("q")).sendKeys(" img");
            new WebDriverWait(browser, Duration.ofMinutes(1), Duration.ofMillis(50))
                    .until(textMatches(By.cssSelector("h2 mark"), Pattern.compile("^img$")));
            awaitResults(browser, "atlas.cities.<img src=x>name");

            browser.findElement(By.name("q")).clear();
            browser.findElement(By.name("q")).sendKeys("\"><qqq>\n");
            awaitResults(browser, "Nothing matches \"><qqq>");
            assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        } finally {
            browser.quit();
        }
    }

    private static void awaitResults(WebDriver browser, String text) {
        new WebDriverWait(browser, Duration.ofMinutes(1), Duration.ofMillis(50))
                .until(textMatches(By.id("results"), Pattern.compile(Pattern.quote(text))));
    }

    private static WebDriver startBrowser() {
        Optional<File> driver = onPath("chromedriver");
        Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
        assumeTrue(driver.isPresent() && chromium.isPresent(), "chromium and chromedriver are not on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(driver.orElseThrow())
                        .build(),
                options);
    }

    private static Optional<File> onPath(String... names) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }
}
