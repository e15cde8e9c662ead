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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchPageTest {
    @Test
    void aUserSignsInSearchesAndReloads(@TempDir Path folder) throws IOException {
        try (Weft weft = Weft.open(folder)) {
            Path file = Files.writeString(folder.resolve("cities.csv"), "id,<img src=x>name\n1,Zürich\n2,Oslo\n");
            weft.add("atlas", file.toString(), new Cancellation());
            try (WebServer server = WebServer.start(weft, 0, Optional.empty());
                    Browser browser = new Browser(server)) {
                browser.driver.manage().deleteAllCookies();
                browser.driver.get(server.link() + "x");
                browser.find("#results", "Open the link");
                browser.clearConsole();
                browser.driver.get(server.link().toString());
                assertThat(browser.driver.getCurrentUrl()).doesNotContain("token");
                browser.driver.switchTo().activeElement().sendKeys("Zür");
                browser.find("#results", "weft profile");

                weft.profile(List.of(), false, Progress.NONE, new Cancellation())
                        .close();
                browser.driver.switchTo().activeElement().sendKeys("ich");
                browser.find("#results", "atlas.cities.<img src=x>name");
                browser.driver.navigate().refresh();
                browser.find("#results", "atlas.cities.<img src=x>name");
                assertThat(browser.find("[name=q]").getDomProperty("value")).isEqualTo("Zürich");
                assertThat(browser.find("mark").getText()).isEqualTo("Zürich");

                browser.find("[name=q]").sendKeys(" img");
                assertThat(browser.find("h2 mark", "img").getText()).isEqualTo("img");
                browser.find("#results", "atlas.cities.<img src=x>name");

                browser.find("[name=q]").clear();
                browser.find("[name=q]").sendKeys("\"><qqq>\n");
                browser.find("#results", "Nothing matches \"><qqq>");
            }
        }
    }
}
