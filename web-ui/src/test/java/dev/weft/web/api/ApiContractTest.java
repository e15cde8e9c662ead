package dev.weft.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.type;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.SourceRequest;
import dev.weft.web.api.DescribedApi.Reply;
import io.javalin.Javalin;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The API does what its document says. */
class ApiContractTest {
    private static final String CITY = "SELECT city FROM s.people WHERE id = 7";

    @TempDir
    static Path folder;

    @AutoClose
    private static Served served;

    private static DescribedApi api;

    @BeforeAll
    static void start() throws Exception {
        served = Served.in(folder);
        api = served.api();
    }

    @Test
    void theDocumentIsValidOpenApi() {
        ParseOptions options = new ParseOptions();
        options.setResolve(true);
        SwaggerParseResult parsed =
                new OpenAPIV3Parser().readContents(api.document().toString(), null, options);

        assertThat(parsed.getMessages()).isEmpty();
        assertThat(parsed.getOpenAPI().getPaths())
                .hasSize(api.document().get("paths").size());
    }

    @Test
    void everyRouteIsInTheDocument() {
        assertThat(served.server())
                .extracting("javalin", type(Javalin.class))
                .satisfies(javalin -> assertThat(javalin.unsafe.internalRouter.allHttpHandlers().stream()
                                .map(route -> route.endpoint.method + " " + route.endpoint.path)
                                .filter(route -> route.contains(" /api")))
                        .containsExactlyInAnyOrderElementsOf(api.operations()));
    }

    @Test
    void theReadOnlyTokenIsRefusedAllThatWrites() throws Exception {
        DescribedApi reader = new DescribedApi(served.server().readOnlyLink());
        List<String> writing = api.operations().stream()
                .filter(ApiContractTest::needsFullToken)
                .toList();

        assertThat(api.operations())
                .filteredOn(name -> name.startsWith("POST") && !writing.contains(name))
                .containsExactly("POST /api/sql", "POST /api/sql/download");
        for (String name : writing) {
            String[] parts = name.replace("{id}", "1").split(" /api", 2);
            assertThat(reader.send(parts[0], parts[1], "", new byte[0]).refusal())
                    .as(name)
                    .startsWith("403 FORBIDDEN");
        }
        Map<String, String> change = Map.of("sql", "CREATE VIEW never AS SELECT 1");
        assertThat(reader.post("/sql", change).refusal()).startsWith("403 FORBIDDEN");
        assertThat(api.post("/sql/download", change).refusal())
                .startsWith("403 FORBIDDEN")
                .contains("runs only queries");
        assertThat(api.get("/view/list").column("view")).doesNotContain("never");
        assertThat(reader.post("/sql", Map.of("sql", "SELECT 1 AS n")).column("n"))
                .containsExactly("1");
    }

    @Test
    void everyOperationAnswersAsDescribed() throws Exception {
        api.get("/health").ok();
        api.get("/openapi.json").ok();
        profileAsAJob();
        discover();
        correctAndReview();
        travel();
        writeBack();
        viewsAndRules();
        match();
        scripts();

        assertThat(api.succeeded()).containsOnlyKeys(api.operations());
        readAllAgainWithTheReadOnlyToken();
    }

    private static void readAllAgainWithTheReadOnlyToken() throws Exception {
        DescribedApi reader = new DescribedApi(served.server().readOnlyLink());
        String history = api.get("/history", "all", "true").text();
        for (Map.Entry<String, String> call : api.succeeded().entrySet()) {
            if (call.getKey().startsWith("GET") && !needsFullToken(call.getKey())) {
                reader.send("GET", call.getValue(), "", new byte[0]).ok();
            }
        }
        assertThat(api.get("/history", "all", "true").text()).isEqualTo(history);
    }

    private static boolean needsFullToken(String operation) {
        return api.operation(operation).path("x-needs-full-token").asBoolean();
    }

    private static List<String> city() throws Exception {
        return api.post("/sql", Map.of("sql", CITY)).column("city");
    }

    /** The result of the job that a request starts. */
    private static Reply finished(Reply started) throws Exception {
        assertThat(started.ok().status()).isEqualTo(202);
        String job = started.header("Location").substring("/api".length());
        while (api.get(job, "wait", "20").json().get("state").asText().matches("waiting|running")) {
            assertThat(api.get("/jobs").text())
                    .contains(started.json().get("id").asText());
        }
        return api.get(job + "/result");
    }

    private static void profileAsAJob() throws Exception {
        assertThat(api.post(
                                "/add",
                                Map.of(
                                        "name",
                                        "again",
                                        "location",
                                        folder.resolve("data").toString(),
                                        "include",
                                        List.of("orders")))
                        .notes())
                .contains("1 table");
        assertThat(api.post("/remove", Map.of("name", "again")).notes()).contains("Removed again");
        assertThat(api.get("/sources").column("source")).containsExactly("s");
        assertThat(api.get("/tables").column("table")).contains("s.people");
        assertThat(finished(api.post("/profile", Map.of("job", true))).notes()).contains("3 tables");
        assertThat(finished(api.post("/profile", Map.of("job", true, "source", List.of("nowhere"))))
                        .refusal())
                .startsWith("400 UNKNOWN_SOURCE");
        JsonNode jobs = api.get("/jobs").json();
        assertThat(jobs.findValuesAsText("state")).containsExactly("failed", "done");
        assertThat(api.post("/jobs/" + jobs.get(1).get("id").asText() + "/cancel", Map.of())
                        .json()
                        .get("state")
                        .asText())
                .isEqualTo("done");
    }

    private static void discover() throws Exception {
        assertThat(api.get("/describe", "table", "s.people").column("column"))
                .containsExactly("id", "name", "city", "zip");
        assertThat(api.get("/search", "q", "Porto").json().findValuesAsText("column"))
                .contains("city");
        assertThat(api.get("/similar", "table", "s.people").column("table")).contains("s.clients");
        assertThat(api.get("/redundant").ok().text()).contains("s.clients");
        Map<String, String> link = Map.of("from", "s.orders.people_id", "to", "s.people.id");
        assertThat(api.post("/links/add", link).notes()).contains("s.orders.people_id");
        api.post("/links/reject", link).ok();
        api.post("/links/confirm", link).ok();
        assertThat(api.get("/links", "table", "s.orders", "kind", "foreign-key").column("to_table"))
                .contains("s.people");
        assertThat(api.get("/extend", "table", "s.orders").column("column")).contains("city");
        assertThat(api.get(
                                "/paths",
                                "column",
                                "s.orders.amount",
                                "column",
                                "s.people.name",
                                "weights",
                                "size=1",
                                "limit",
                                "1")
                        .column("rows"))
                .containsExactly("90");
    }

    private static void correctAndReview() throws Exception {
        assertThat(api.get("/errors", "table", "s.people").column("value")).contains("Lisbno");
        assertThat(api.post("/sql", Map.of("sql", CITY, "why", "1,city")).column("row"))
                .contains("7");
        JsonNode sheet = api.get("/review/ask", "query", CITY, "budget", "1", "format", "json")
                .json();
        assertThat(api.post("/review/answer", Map.of("answers", sheet)).notes())
                .contains("The worksheet has no answers");
        ((ObjectNode) sheet.get(0)).put("answer", "Lisbon; \"old\", town");
        assertThat(api.post("/review/answer", Map.of("answers", sheet)).notes()).contains("1 correction");
        assertThat(city()).containsExactly("Lisbon; \"old\", town");

        api.post(
                        "/correct",
                        Response.JSON,
                        "{\"table\": \"s.people\", \"row\": \"7\", \"column\": \"city\", \"value\": null}")
                .ok();
        assertThat(api.post("/sql", Map.of("sql", CITY)).json().at("/rows/0/0").isNull())
                .isTrue();
        api.post("/correct", Map.of("table", "s.people", "row", "7", "column", "city", "value", "Lisbon"))
                .ok();
        assertThat(api.get("/corrections").column("row")).contains("7");
        assertThat(api.get("/check", "table", "s.people").ok().text()).contains("s.people");
    }

    private static void travel() throws Exception {
        api.post("/undo", Map.of()).ok();
        assertThat(city()).doesNotContain("Lisbon");
        api.post("/redo", Map.of()).ok();
        assertThat(city()).containsExactly("Lisbon");
        api.post("/branch", Map.of("name", "start", "at", 0)).ok();
        assertThat(api.get("/branch").column("branch")).contains("start", "main");
        assertThat(api.get("/diff", "a", "start", "sql", CITY).column("city"))
                .containsExactlyInAnyOrder("Lisbno", "Lisbon");
        api.post("/switch", Map.of("name", "start")).ok();
        assertThat(city()).containsExactly("Lisbno");
        api.post("/switch", Map.of("name", "main")).ok();
        assertThat(api.get("/history", "all", "true").column("step")).contains("1");
        assertThat(unzipped(api.get("/backup"))).containsKey("weft.yaml");
        assertThat(api.get("/backup", "format", "db").text()).startsWith("SQLite");
    }

    private static void writeBack() throws Exception {
        Map<String, String> copies = unzipped(api.get("/write-back/download", "source", "s"));
        assertThat(copies).containsOnlyKeys("report.csv", "corrected/people.csv");
        assertThat(copies.get("corrected/people.csv"))
                .isEqualTo(Files.readString(folder.resolve("data/people.csv")).replace("Lisbno", "Lisbon"));

        Path file = folder.resolve("shop.db");
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            statement.executeUpdate("CREATE TABLE t (id integer PRIMARY KEY, v text); INSERT INTO t VALUES (1, 'old')");
        }
        served.weft().add(SourceRequest.of("shop", file.toString()).withWritable(true), new Cancellation());
        api.post("/correct", Map.of("table", "shop.t", "row", "1", "column", "v", "value", "new"))
                .ok();
        assertThat(api.get("/write-back", "source", "shop").column("state")).containsExactly("to write");
        assertThat(api.post("/write-back", Map.of("source", "shop")).column("state"))
                .containsExactly("to write");
        assertThat(finished(api.post("/write-back", Map.of("source", "shop", "apply", true, "job", true)))
                        .column("state"))
                .containsExactly("written");
        assertThat(api.post("/sql", Map.of("sql", "SELECT v FROM shop.t", "raw", true))
                        .column("v"))
                .containsExactly("new");
    }

    private static void viewsAndRules() throws Exception {
        api.post("/sql", Map.of("sql", "CREATE MATERIALIZED VIEW cities AS SELECT DISTINCT city FROM s.people"))
                .ok();
        assertThat(api.get("/view/list").column("view")).containsExactly("cities");
        assertThat(api.get("/view/graph").ok().text()).contains("s.people");
        assertThat(api.post("/view/refresh", Map.of("full", true)).column("view"))
                .containsExactly("cities");
        assertThat(api.get("/sql/download", "sql", "SELECT * FROM cities ORDER BY 1", "format", "csv")
                        .text())
                .isEqualTo("city\nLisbon\nPorto\n");
        assertThat(unzipped(api.post("/sql/download", Map.of("sql", "SELECT * FROM cities"))))
                .containsKey("xl/workbook.xml");

        assertThat(api.get("/rules/suggest", "table", "s.clients").ok().text()).contains("CREATE RULE");
        api.post("/sql", Map.of("sql", "CREATE RULE zip_city ON s.clients DEPENDS (zip) -> (city)"))
                .ok();
        assertThat(api.get("/rules", "violations", "true").column("row")).contains("7");
        assertThat(api.get("/declarations").column("name")).contains("zip_city");
    }

    private static void match() throws Exception {
        api.post("/match/create", Map.of("name", "same", "table", List.of("s.people", "s.clients"), "seed", 1))
                .ok();
        assertThat(api.get("/match/list").ok().text()).contains("same");
        api.post("/match/say", Map.of("name", "same", "left", "1", "right", "1", "answer", "yes", "by", "first"))
                .ok();
        String question = api.get("/match/ask", "name", "same", "by", "second", "second_opinions", "true")
                .column("question")
                .get(0);
        assertThat(api.post(
                                "/match/answer?name=same&by=second",
                                Response.CSV,
                                "question,answer\n" + question + ",yes\n")
                        .notes())
                .contains("1 yes");
        assertThat(api.get("/match/labels", "name", "same").column("by")).containsExactlyInAnyOrder("first", "second");
        assertThat(api.get("/match/show", "name", "same").column("left_id")).contains("1");
        assertThat(api.get("/match/why", "name", "same", "left", "1", "right", "1")
                        .ok()
                        .text())
                .contains("name");
        assertThat(api.get("/match/status", "name", "same").json().get("rows")).isNotEmpty();
    }

    private static void scripts() throws Exception {
        assertThat(api.get("/history/export").text()).contains("CREATE RULE zip_city");
        assertThat(api.get("/suggest", "query", "s.clients").column("rank")).contains("1");
        assertThat(api.get("/suggest/script", "query", "s.clients").ok().text()).contains("s.clients");

        String script = "SELECT 1 AS first;\nSELECT 6 / (id - 7) AS n FROM s.people WHERE id = %d;\n";
        assertThat(api.post("/run?name=a.weft", Response.TEXT, script.formatted(7))
                        .refusal())
                .contains("400", "Line 2");
        Reply resumed = finished(api.post("/run?name=a.weft&resume&job", Response.TEXT, script.formatted(9)));
        assertThat(resumed.column("n")).containsExactly("3");
        assertThat(resumed.notes()).contains("Ran 1 line of a.weft, and left out 1");
    }

    private static Map<String, String> unzipped(Reply reply) throws IOException {
        Map<String, String> files = new HashMap<>();
        Path file = Files.write(
                Files.createTempFile(folder, "download", ".zip"),
                reply.ok().response().body());
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                files.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        return files;
    }
}
