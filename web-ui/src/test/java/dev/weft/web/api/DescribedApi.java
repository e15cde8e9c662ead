package dev.weft.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A client of a real server, which checks each answer, and each request that succeeds, against the server's document. */
final class DescribedApi {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

    private final URI link;
    private final JsonNode document;
    private final Map<String, String> succeeded = new TreeMap<>();

    record Reply(HttpResponse<byte[]> response) {
        int status() {
            return response.statusCode();
        }

        String text() {
            return new String(response.body(), UTF_8);
        }

        JsonNode json() {
            return Json.read(text()).orElseThrow();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        Reply ok() {
            assertThat(status()).as(this::text).isBetween(200, 202);
            return this;
        }

        List<String> column(String name) {
            JsonNode table = ok().json();
            int at = table.get("columns").findValuesAsText("name").indexOf(name);
            assertThat(at).as(this::text).isNotNegative();
            return table.get("rows")
                    .valueStream()
                    .map(row -> row.get(at).asText())
                    .toList();
        }

        String notes() {
            return ok().json().get("notes").toString();
        }

        String refusal() {
            return status() + " " + json().at("/error/code").asText() + " "
                    + json().at("/error/message").asText();
        }
    }

    /** Signs in with the token that a link carries. */
    DescribedApi(URI link) throws Exception {
        this.link = link;
        this.document = exchange("GET", "/openapi.json", "", new byte[0]).json();
    }

    JsonNode document() {
        return document;
    }

    /** Each as its method and path. */
    Set<String> operations() {
        return document.get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    JsonNode operation(String methodAndPath) {
        String[] parts = methodAndPath.split(" ", 2);
        return document.get("paths").path(parts[1]).path(parts[0].toLowerCase(Locale.ROOT));
    }

    /** The operations that have succeeded, each with the URL that it did so for last. */
    Map<String, String> succeeded() {
        return succeeded;
    }

    Reply get(String path, String... namesAndValues) throws Exception {
        return send("GET", path + "?" + encoded(namesAndValues), "", new byte[0]);
    }

    Reply post(String path, Map<String, ?> body) throws Exception {
        return send(
                "POST",
                path,
                body.isEmpty() ? "" : Response.JSON,
                body.isEmpty() ? new byte[0] : Json.MAPPER.writeValueAsBytes(body));
    }

    Reply post(String path, String type, String body) throws Exception {
        return send("POST", path, type, body.getBytes(UTF_8));
    }

    static String encoded(String... namesAndValues) {
        return IntStream.range(0, namesAndValues.length / 2)
                .mapToObj(at -> namesAndValues[2 * at] + "=" + URLEncoder.encode(namesAndValues[2 * at + 1], UTF_8))
                .collect(Collectors.joining("&"));
    }

    Reply send(String method, String url, String type, byte[] body) throws Exception {
        Reply reply = exchange(method, url, type, body);
        String name = method + " /api" + url.replaceFirst("\\?.*", "").replaceFirst("^/jobs/[^/]+", "/jobs/{id}");
        JsonNode responses = operation(name).path("responses");
        JsonNode described = responses.path(reply.status() < 400 ? "" + reply.status() : reply.status() / 100 + "XX");
        JsonNode response = described.has("$ref")
                ? document.at(described.get("$ref").asText().substring(1))
                : described;
        check(
                name + " " + reply.status(),
                response,
                reply.header("Content-Type"),
                reply.response().body());
        if (reply.status() < 400) {
            succeeded.put(name, url);
            if (body.length > 0) {
                check(name + " request", operation(name).path("requestBody"), type, body);
            }
        }
        return reply;
    }

    private void check(String what, JsonNode described, String contentType, byte[] body) throws IOException {
        String type = contentType.replaceFirst(";.*", "");
        JsonNode schema = described.path("content").path(type).path("schema");
        assertThat(schema.isObject()).as("%s is described as %s", what, type).isTrue();
        if (type.equals(Response.JSON)) {
            ObjectNode whole = schema.deepCopy();
            whole.set("components", document.get("components"));
            assertThat(SCHEMAS.getSchema(whole).validate(Json.MAPPER.readTree(body)))
                    .as(what)
                    .isEmpty();
        }
    }

    private Reply exchange(String method, String url, String type, byte[] body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(link.resolve("/api" + url))
                .header("Authorization", "Bearer " + link.getQuery().substring("token=".length()))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (!type.isEmpty()) {
            request.header("Content-Type", type);
        }
        return new Reply(CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    }
}
