package dev.weft.web.guard;

import static dev.weft.web.guard.Served.FULL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.web.call.Limits;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LimitsTest {
    private static final String ENDLESS =
            "WITH t AS (SELECT * FROM generate_series(1, 100000) AS g(n)) SELECT %s FROM t a, t b, t c";
    private static final Duration LONG = Duration.ofMinutes(1);

    @TempDir
    Path folder;

    private Served serve(Duration patience, Duration queryTime) {
        return new Served(folder, Address.loopback(0), new Limits(1000, 20_000, 1, patience, queryTime, 1));
    }

    @Test
    void refusesWhatIsTooLarge() throws IOException {
        String form = "Content-Type: application/x-www-form-urlencoded";
        String chunked = "Transfer-Encoding: chunked";
        String large = "x".repeat(1001);
        String inChunks = "3e9\r\n" + large + "\r\n0\r\n\r\n";
        try (Served served = serve(LONG, LONG)) {
            assertThat(served.send("POST /api/sql", large, FULL)).contains(" 413 ", "at most 1000 bytes");
            assertThat(served.send("POST /api/sql", inChunks, FULL, chunked)).contains(" 413 ", "at most 1000 bytes");
            assertThat(served.send("POST /account", large, FULL, form)).contains(" 413 ", "at most 1000 bytes");
            assertThat(served.send("POST /account", inChunks, FULL, form, chunked))
                    .contains(" 413 ", "at most 1000 bytes");
            assertThat(served.get("/jobs?token=full&q=" + "x".repeat(19_000))).contains(" 303 ");
            assertThat(served.get("/jobs?q=" + "x".repeat(20_000), FULL)).contains(" 414 ", "at most 20000 bytes");
            assertThat(served.get("/jobs?q=" + "x".repeat(81_000), FULL)).contains(" 414 ", "at most 20000 bytes");
            assertThat(served.get("/jobs", FULL, "A: " + "x".repeat(81_000))).contains(" 431 ", "at most 80000 bytes");
        }
    }

    @Test
    void aJobOffersCancelOnlyToThoseWhoMayUseIt() throws IOException {
        try (Served served = serve(LONG, LONG)) {
            String started =
                    served.send("POST /api/run?job=true", ENDLESS.formatted("sum(a.n % b.n + c.n)") + ";", FULL);
            String page = "/job?id=" + StringUtils.substringBetween(started, "\"id\":\"", "\"");

            assertThat(served.get(page, FULL)).contains("<progress", "/job/cancel");
            assertThat(served.get(page, Served.READER)).contains("<progress").doesNotContain("/job/cancel");
        }
    }

    @Test
    void aBusyServerRefusesQueriesAndServesLightRequests() throws IOException {
        try (Served served = serve(Duration.ofMillis(50), Duration.ZERO);
                Socket busy = served.open("POST /api/sql", Served.json(ENDLESS.formatted("a.n")), FULL)) {
            assertThat(new String(busy.getInputStream().readNBytes(12), UTF_8)).endsWith("200");
            assertThat(served.sql("SELECT 1", FULL)).contains(" 429 ", "Retry-After: ", "LIMIT_EXCEEDED");
            assertThat(served.get("/jobs", FULL)).startsWith("HTTP/1.1 200");
            assertThat(served.get("/api/search?q=a", FULL)).doesNotContain(" 429 ");
        }
    }

    @Test
    void aCallerCannotRaiseTheTime() throws IOException {
        try (Served served = serve(LONG, Duration.ofMillis(200))) {
            String body = "{\"timeout\": \"0\", \"sql\": \"" + ENDLESS.formatted("max(a.n + b.n * c.n % 7)") + "\"}";
            assertThat(served.send("POST /api/sql", body, FULL)).contains("TIMEOUT", "0.2 s");
        }
    }

    @Test
    void aCallerWhoStopsReadingLosesTheTurn() throws IOException {
        try (Served served = serve(LONG, Duration.ofSeconds(2))) {
            served.weft.sql("SELECT 1", new Cancellation()).close();
            try (Socket stalled = served.open("POST /api/sql", Served.json(ENDLESS.formatted("a.n")), FULL)) {
                assertThat(stalled.getInputStream().read()).isPositive();
                assertThat(served.sql("SELECT 41 + 1", FULL)).contains("[[42]]");
            }
        }
    }
}
