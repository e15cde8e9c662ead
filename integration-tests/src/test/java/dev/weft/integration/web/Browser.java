package dev.weft.integration.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.io.File;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.WebDriverWait;

/** A real Chromium, signed in to a server. Closing it fails if a page has logged anything to the console. */
final class Browser implements AutoCloseable {
    final WebDriver driver = start();
    private final WebServer server;

    Browser(WebServer server) {
        this.server = server;
        driver.get(server.link().toString());
    }

    void open(String path) {
        driver.get(server.link().resolve(path).toString());
    }

    /** Waits for what a CSS selector finds. */
    WebElement find(String selector) {
        return await(page -> page.findElement(By.cssSelector(selector)));
    }

    /** Waits for the first such element that shows a text. */
    WebElement find(String selector, String text) {
        return await(page -> page.findElements(By.cssSelector(selector)).stream()
                .filter(element -> element.getText().contains(text))
                .findFirst()
                .orElse(null));
    }

    /** Waits for a value that is neither null nor false. */
    <T> T await(Function<WebDriver, T> condition) {
        return new WebDriverWait(driver, Duration.ofMinutes(1), Duration.ofMillis(50))
                .ignoring(WebDriverException.class)
                .withMessage(() -> driver.getCurrentUrl() + " shows: "
                        + driver.findElement(By.tagName("main")).getText())
                .until(condition);
    }

    /** Forgets what was logged so far, after a request that was meant to be refused. */
    void clearConsole() {
        driver.manage().logs().get(LogType.BROWSER);
    }

    @Override
    public void close() {
        try {
            assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        } finally {
            driver.quit();
        }
    }

    /** Ends what a class of tests shared. Any of them may be null, if starting failed or was skipped. */
    static void closeAll(Browser browser, WebServer server, Weft weft) {
        try (weft;
                server) {
            if (browser != null) {
                browser.close();
            }
        }
    }

    private static WebDriver start() {
        Optional<File> driver = onPath("chromedriver");
        Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
        assumeTrue(driver.isPresent() && chromium.isPresent(), "chromium and chromedriver are not on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments(
                        "--headless",
                        "--window-size=1360,900",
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
