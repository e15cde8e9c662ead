package dev.weft.web.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CaseFormat;
import dev.weft.mediator.Weft;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;

/** Writes the OpenAPI document: the schemas of {@code openapi.json}, and an operation for each endpoint. */
final class OpenApi {
    private static final String FORM = "application/x-www-form-urlencoded";

    private OpenApi() {}

    static JsonNode of(List<Endpoint> endpoints) throws IOException {
        JsonNode document;
        try (InputStream frame = requireNonNull(OpenApi.class.getResourceAsStream("openapi.json"))) {
            document = Json.MAPPER.readTree(frame);
        }
        document.withObjectProperty("info").put("version", Weft.version());
        for (Endpoint endpoint : endpoints) {
            String method = endpoint.method().name().toLowerCase(Locale.ROOT);
            String words = method + endpoint.path().substring("/api".length()).replaceAll("\\W+", "-");
            ObjectNode operation = document.withObjectProperty("paths")
                    .withObjectProperty(endpoint.path())
                    .putObject(method)
                    .put("operationId", CaseFormat.LOWER_HYPHEN.to(CaseFormat.LOWER_CAMEL, words))
                    .put("summary", endpoint.summary())
                    .put("x-needs-full-token", endpoint.writes());
            request(endpoint, operation);
            responses(endpoint, operation.putObject("responses"));
        }
        return document;
    }

    /** A POST is described with its parameters in the body, unless that may be a file. */
    private static void request(Endpoint endpoint, ObjectNode operation) {
        boolean isPost = endpoint.method().equals(HandlerType.POST);
        ObjectNode fields = Json.MAPPER.createObjectNode().put("type", "object").put("additionalProperties", false);
        for (Parameter parameter : endpoint.parameters()) {
            boolean isContent = parameter.kind() == Kind.ROWS;
            if (isPost && !endpoint.isInPath(parameter) && (endpoint.uploads().isEmpty() || isContent)) {
                fields.withObjectProperty("properties")
                        .set(parameter.name(), schema(parameter).put("description", parameter.description()));
                if (parameter.isRequired()) {
                    fields.withArrayProperty("required").add(parameter.name());
                }
            } else {
                operation
                        .withArrayProperty("parameters")
                        .addObject()
                        .put("name", parameter.name())
                        .put("in", endpoint.isInPath(parameter) ? "path" : "query")
                        .put("description", parameter.description())
                        .put("required", parameter.isRequired())
                        .set("schema", schema(parameter));
            }
        }
        if (fields.has("properties") || !endpoint.uploads().isEmpty()) {
            ObjectNode content = operation
                    .putObject("requestBody")
                    .put(
                            "required",
                            fields.has("required") || !endpoint.uploads().isEmpty())
                    .putObject("content");
            if (fields.has("properties")) {
                content.putObject(Response.JSON).set("schema", fields);
            }
            if (endpoint.uploads().isEmpty()) {
                content.putObject(FORM).set("schema", fields);
            }
            files(content, endpoint.uploads());
        }
    }

    private static ObjectNode schema(Parameter parameter) {
        ObjectNode schema = parameter.kind().schema().deepCopy();
        parameter.usual().ifPresent(usual -> schema.set("default", usual));
        parameter.choices().forEach(choice -> schema.withArrayProperty("enum").add(choice));
        return schema;
    }

    private static void responses(Endpoint endpoint, ObjectNode responses) {
        if (endpoint.answer() instanceof Endpoint.Tabular) {
            refer(
                    responses.putObject("200"),
                    "responses/" + (endpoint.parameter("format").isPresent() ? "Rows" : "Notes"));
        } else {
            ObjectNode content =
                    responses.putObject("200").put("description", "Done.").putObject("content");
            if (endpoint.answer() instanceof Endpoint.Document document) {
                refer(content.putObject(Response.JSON).putObject("schema"), "schemas/" + document.schema());
            } else if (endpoint.answer() instanceof Endpoint.Download download) {
                files(content, download.types());
            }
        }
        endpoint.jobPage().ifPresent(page -> refer(responses.putObject("202"), "responses/Started"));
        refer(responses.putObject("4XX"), "responses/Refused");
        refer(responses.putObject("5XX"), "responses/Failed");
    }

    private static void files(ObjectNode content, List<String> types) {
        types.forEach(type -> refer(content.putObject(type).putObject("schema"), "schemas/File"));
    }

    private static void refer(ObjectNode object, String component) {
        object.put("$ref", "#/components/" + component);
    }
}
