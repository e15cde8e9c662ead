package dev.weft.web.guard;

import static dev.weft.web.guard.Served.FULL;
import static dev.weft.web.guard.Served.READER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.web.call.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest {
    private static final String OK = "HTTP/1.1 200";
    private static final String FORM = "Content-Type: application/x-www-form-urlencoded";

    @AutoClose
    private static Served served;

    private static String ownOrigin;

    @BeforeAll
    static void start(@TempDir Path folder) {
        served = new Served(
                folder, new Address(Address.LOOPBACK, 0, List.of("weft.test"), Optional.empty()), Limits.USUAL);
        ownOrigin = "Origin: http://" + served.host();
    }

    private static String cookies(String answer) {
        return Pattern.compile("Set-Cookie: ([^;]*)")
                .matcher(answer)
                .results()
                .map(cookie -> cookie.group(1))
                .collect(Collectors.joining("; ", "Cookie: ", ""));
    }

    private static String basic(String pair) {
        return "Authorization: Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    }

    private static List<?> lastStep() {
        var steps = served.weft.history().toList();
        return steps.get(steps.size() - 1);
    }

    @Test
    void answersOnlyToItsNames() throws IOException {
        assertThat(served.server.link().getHost()).isEqualTo("weft.test");
        for (String name : List.of("WEFT.test", "weft.test:8", "localhost:9", "[::1]:9")) {
            assertThat(served.get("/api/health", "Host: " + name)).startsWith(OK);
        }
        for (String name : List.of("a.weft.test", "weft.test.example", "127.0.0.1.example")) {
            assertThat(served.get("/?token=full", "Host: " + name)).contains(" 403 ", "host name");
        }
    }

    @Test
    void anAddressIsAHostAlone() {
        assertThat(new Address("0.0.0.0", 0, List.of(), Optional.empty()).isLoopback())
                .isFalse();
        assertThat(new Address("[::1]", 0, List.of(), Optional.empty()).root(8)).hasToString("http://[::1]:8/");
        assertThatThrownBy(() -> new Address(Address.LOOPBACK, 0, List.of("https://a.test"), Optional.empty()))
                .hasMessageContaining("no scheme");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Origin: http://127.0.0.1:1",
                "Origin: null",
                "Sec-Fetch-Site: same-site",
                "Sec-Fetch-Site: cross-site",
                "Referer: http://127.0.0.1:1/"
            })
    void refusesAnotherOrigin(String header) throws IOException {
        String session = cookies(served.get("/?token=full"));
        assertThat(served.get("/jobs", session)).startsWith(OK);
        assertThat(served.get("/jobs", session, header)).contains(" 403 ", "another origin");
        assertThat(served.sql("SELECT 1", session, header)).contains(" 403 ", "WRONG_ORIGIN");
    }

    @Test
    void aSessionMustStateItsOriginToPost() throws IOException {
        String session = cookies(served.get("/?token=full"));
        assertThat(served.sql("SELECT 1", session)).contains(" 403 ", "needs an Origin");
        assertThat(served.sql("SELECT 1", session, ownOrigin)).startsWith(OK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"//a.test", "///a.test/b", "/%2Fa.test", "/\\a.test", "/%5Ca.test", "/.//a.test", "/%09/a.test"})
    void signingInStaysOnThisHost(String path) throws IOException {
        assertThat(served.get(path + "?token=full")).containsAnyOf("Location: /\r\n", "HTTP/1.1 400");
    }

    @Test
    void signingInKeepsThePageAndDropsTheToken() throws IOException {
        assertThat(served.get("/job?id=1&%74oken=full&as=x&b=2")).contains("Location: /job?id=1&b=2\r\n");
        assertThat(served.get("/jobs?token=full", "Sec-Fetch-Site: cross-site"))
                .contains("Refresh: 0; url=/jobs\r\n", "Set-Cookie");
    }

    @Test
    void theReadOnlyTokenAndItsSessionOnlyRead() throws IOException {
        for (String proof : List.of(READER, cookies(served.get("/?token=read")))) {
            assertThat(served.sql("SELECT 41 + 1", proof, ownOrigin)).contains("[[42]]");
            assertThat(served.sql("CREATE VIEW r AS SELECT 1", proof, ownOrigin))
                    .contains(" 403 ", "FORBIDDEN");
        }
        assertThatThrownBy(() -> new AccessTokens("same", "same")).hasMessageContaining("must differ");
    }

    @Test
    void aStepCarriesTheNameThatWasGiven() throws IOException {
        served.sql("CREATE VIEW a AS SELECT 1", FULL, "Weft-Author: b%C3%BCro 1");
        assertThat(lastStep().toString()).contains("büro 1");
        served.sql("CREATE VIEW b AS SELECT 1", FULL, "Weft-Author: büro 2");
        assertThat(lastStep().toString()).contains("büro 2");
        String session = cookies(served.get("/?token=full&as=b%C3%BCro+3"));
        served.sql("CREATE VIEW c AS SELECT 1", session, ownOrigin);
        assertThat(lastStep().toString()).contains("büro 3");

        String renamed = cookies(served.send("POST /account", "name=%3Cb%3E;4", session, ownOrigin, FORM));
        assertThat(served.get(
                        "/account",
                        renamed + "; " + cookies(served.get("/?token=full")).substring(8)))
                .contains("&lt;b&gt;;4");
        assertThat(served.sql("SELECT 1", FULL, "Weft-Author: a%0Ab")).contains(" 400 ", "one line");
    }

    @Test
    void onlyJdbcTakesTheTokenAsAPassword() throws IOException {
        assertThat(served.get("/jdbc/none")).contains(" 401 ", "WWW-Authenticate: Basic");
        assertThat(served.get("/jdbc/none", basic("full:wrong"))).contains(" 401 ");
        assertThat(served.get("/jdbc/none", "Authorization: Basic !")).contains(" 401 ");
        assertThat(served.get("/jdbc/none", basic("me:read"))).contains(" 404 ");
        assertThat(served.get("/jdbc/none", FULL)).contains(" 404 ");
        assertThat(served.sql("SELECT 1", basic("me:full"))).contains(" 401 ");
    }
}
