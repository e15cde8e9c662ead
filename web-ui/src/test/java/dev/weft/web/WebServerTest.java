package dev.weft.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import dev.weft.web.call.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebServerTest {
    private static final String TOKEN = "a+token&more";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    private static Weft weft;
    private static WebServer server;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        weft = Weft.open(folder);
        Path cities = Files.writeString(folder.resolve("cities.csv"), "id,name\n1,Zürich\n2,\n");
        weft.add("s", cities.toString(), new Cancellation());
        weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
        String numbers = IntStream.range(0, 1_000_000)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining("\n", "n\n", "\n"));
        weft.add(
                "big", Files.writeString(folder.resolve("numbers.csv"), numbers).toString(), new Cancellation());
        server = WebServer.start(weft, 0, Optional.of(TOKEN));
    }

    @AfterAll
    static void stop() {
        server.close();
        weft.close();
    }

    private static HttpRequest.Builder anonymous(String path) {
        return HttpRequest.newBuilder(server.link().resolve(path));
    }

    private static HttpRequest.Builder known(String path) {
        return anonymous(path).header("Authorization", "Bearer " + TOKEN);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static HttpResponse<String> post(String body) throws Exception {
        return send(known("/api/sql").POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private static HttpResponse<String> sql(String statement) throws Exception {
        return post(JSON.writeValueAsString(Map.of("sql", statement)));
    }

    private static String refusal(HttpResponse<String> response) throws IOException {
        return response.statusCode() + " "
                + JSON.readTree(response.body()).at("/error/code").asText();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/sql", "/api/search?q=a", "/api/openapi.json", "/api/none", "/api/health/../sql"})
    void allButHealthNeedsTheToken(String path) throws Exception {
        assertThat(refusal(send(anonymous(path)))).isEqualTo("401 UNAUTHORIZED");
        assertThat(send(anonymous(path).header("Authorization", "Bearer a")).statusCode())
                .isEqualTo(401);
        assertThat(send(anonymous("/api/health")).statusCode()).isEqualTo(200);
    }

    @Test
    void theLinkTradesTheTokenForASession() throws Exception {
        HttpResponse<String> answer = send(HttpRequest.newBuilder(server.link()));
        String cookie = answer.headers().firstValue("Set-Cookie").orElseThrow();
        assertThat(answer.headers().firstValue("Location")).contains("/");
        assertThat(cookie).contains("HttpOnly", "SameSite=Strict").doesNotContain("token");
        HttpRequest.Builder search =
                anonymous("/api/search?q=a").header("Cookie", cookie.substring(0, cookie.indexOf(';')));
        assertThat(send(search).statusCode()).isEqualTo(200);
        assertThat(refusal(send(search.header("Origin", "http://127.0.0.1:1")))).isEqualTo("403 WRONG_ORIGIN");
    }

    @Test
    void anotherHostNameIsRefused() throws IOException {
        try (Socket socket = new Socket(server.link().getHost(), server.link().getPort())) {
            socket.getOutputStream()
                    .write("GET /api/health HTTP/1.1\r\nHost: localhost.example\r\nConnection: close\r\n\r\n"
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains(" 403 ", "WRONG_HOST");
        }
    }

    @Test
    void answersSql() throws Exception {
        assertThat(sql("SELECT name, 1.50 AS n FROM s.cities ORDER BY id").body())
                .isEqualTo("""
                {"columns":[{"name":"name","type":"text"},{"name":"n","type":"decimal(3,2)"}],\
                "rows":[["Zürich",1.50],[null,1.50]],"notes":[]}""");
    }

    @Test
    void searchesAsTheCommandDoes() throws Exception {
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        try (Result result = weft.search("Zürich", UsualLimits.MATCHES)) {
            Format.JSON.write(result, expected);
        }
        assertThat(send(known("/api/search?q=Z%C3%BCrich")).body())
                .contains("s.cities")
                .isEqualTo(expected.toString(UTF_8));
        assertThat(send(known("/api/search?type=identifier")).body())
                .contains("\"column\":\"id\"")
                .doesNotContain("\"name\"");
        assertThat(refusal(send(known("/api/search?type=nonsense")))).isEqualTo("400 INVALID_ARGUMENT");
    }

    @Test
    void searchesWithEveryOptionOfTheCommand() throws Exception {
        assertThat(send(known("/api/search?range=-5..5&source=s")).body()).contains("\"column\":\"id\"");
        assertThat(send(known("/api/search?q=id&source=big")).body()).isEqualTo("[]\n");
        assertThat(send(known("/api/search?schema=city+name,mayor&limit=1")).body())
                .contains("\"wanted\":\"city name\"", "\"missing\":[\"mayor\"]");
        for (String wrong : List.of("range=5..1", "q=a&limit=many", "q=a&limit=0", "q=a&schema=b", "source=s")) {
            assertThat(refusal(send(known("/api/search?" + wrong)))).as(wrong).isEqualTo("400 INVALID_ARGUMENT");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"sql": "SELEC 1"}              | 400 SYNTAX_ERROR
            {"sql": "SELECT * FROM s.city"} | 400 UNKNOWN_TABLE
            {"sql": 1}                      | 400 INVALID_ARGUMENT
            {"sql": "SELECT 1"} x           | 400 INVALID_ARGUMENT
            ''                              | 400 INVALID_ARGUMENT
            """)
    void aCallersMistakeHasACode(String body, String expected) throws Exception {
        assertThat(refusal(post(body))).isEqualTo(expected);
    }

    @Test
    void refusesWhatIsTooLargeOrNotThere() throws Exception {
        assertThat(refusal(post(" ".repeat(Limits.USUAL.bodyBytes() + 1)))).isEqualTo("413 LIMIT_EXCEEDED");
        assertThat(refusal(send(known("/api/none")))).isEqualTo("404 NOT_FOUND");
        assertThat(refusal(send(known("/api/sql")))).isEqualTo("405 METHOD_NOT_ALLOWED");
    }

    @Test
    void aFailureMidwayBreaksTheConnection() throws Exception {
        assertThatThrownBy(() -> sql("SELECT n, 1 / (n - 999999) FROM big.numbers"))
                .isInstanceOf(IOException.class);
        assertThat(sql("SELECT count(*) FROM big.numbers").body()).contains("[[1000000]]");
    }

    @Test
    void aPortInUseIsAClearError() {
        assertThatThrownBy(() -> WebServer.start(weft, server.link().getPort(), Optional.empty()))
                .hasMessageContaining("--port");
    }
}
