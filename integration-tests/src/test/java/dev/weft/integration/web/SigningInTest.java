package dev.weft.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

class SigningInTest {
    @Test
    void signsInFromAnotherSiteGivesANameAndSignsOut(@TempDir Path folder) throws IOException {
        try (Weft weft = Weft.open(folder);
                WebServer server = WebServer.start(weft, 0, Optional.empty());
                Browser browser = new Browser(server)) {
            String jobs = server.link().resolve("/jobs").toString();
            String elsewhere = Files.writeString(
                            folder.resolve("elsewhere.html"),
                            "<a id=plain href='%s'>a</a> <a id=invited href='%s?%s&amp;as=guest'>b</a>"
                                    .formatted(jobs, jobs, server.readOnlyLink().getQuery()))
                    .toUri()
                    .toString();

            browser.driver.get(elsewhere);
            browser.find("#plain").click();
            browser.find("main", "another origin");
            browser.clearConsole();

            browser.driver.get(elsewhere);
            browser.find("#invited").click();
            WebElement who = browser.find("footer a", "guest (read-only)");
            assertThat(browser.driver.getCurrentUrl()).isEqualTo(jobs);

            who.click();
            WebElement name = browser.find("#name");
            name.clear();
            name.sendKeys("<b>Büro; 2", Keys.ENTER);
            browser.find("footer a", "<b>Büro; 2 (read-only)");
            assertThat(browser.driver.manage().logs().get("browser").getAll()).isEmpty();

            browser.find("button", "Sign out").click();
            browser.find("main", "Open the link");
            browser.clearConsole();
        }
    }

    @Test
    void anOpenPageSaysWhenItsServerStopsAndWhatToDoWhenItIsBack(@TempDir Path folder) {
        try (Weft weft = Weft.open(folder);
                WebServer server = WebServer.start(weft, 0, Optional.empty());
                Browser browser = new Browser(server)) {
            int port = server.link().getPort();
            WebElement words = browser.find("#words");
            server.close();
            words.sendKeys("a");
            browser.find("#messages", "does not answer");

            try (WebServer unused = WebServer.start(weft, port, Optional.empty())) {
                words.sendKeys("b");
                browser.find("#results", "Open the link");
                browser.await(page -> browser.find("#messages").getText().isEmpty());
            }
            browser.clearConsole();
        }
    }
}
