package dev.weft.web.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.SearchRequest;
import dev.weft.mediator.SqlOptions;
import dev.weft.web.call.Call;
import dev.weft.web.call.Calls;
import dev.weft.web.call.Refusal;
import dev.weft.web.call.SearchParameters;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** The endpoints under {@code /api}. {@code openapi.json} describes them. */
public final class Api {
    public static final int MAX_REQUEST_BYTES = 1 << 20;

    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Calls calls;

    private interface Encoding {
        void write(Result result, OutputStream out) throws IOException;
    }

    public Api(Calls calls) {
        this.calls = calls;
    }

    public void route(RoutesConfig routes) {
        routes.get("/api/health", Api::health);
        routes.get("/api/openapi.json", Api::description);
        routes.post("/api/sql", this::sql);
        routes.get("/api/search", this::search);
        routes.get("/api/sql/download", this::download);
        routes.post("/api/sql/download", this::download);
    }

    static void health(Context context) {
        send(context, JSON.createObjectNode().put("status", "ok"));
    }

    static void description(Context context) {
        context.contentType(ContentType.APPLICATION_JSON)
                .result(requireNonNull(Api.class.getResourceAsStream("openapi.json")));
    }

    public static void refuse(Context context, Refusal refusal) {
        ObjectNode body = JSON.createObjectNode();
        body.putObject("error").put("code", refusal.code()).put("message", refusal.getMessage());
        send(context, body);
    }

    void sql(Context context) throws IOException {
        JsonNode body = body(context);
        JsonNode sql = body.path("sql");
        if (!sql.isTextual()) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "The body must be {\"sql\": \"...\"}.");
        }
        SqlOptions options = body.hasNonNull("timeout")
                ? SqlOptions.DEFAULT.withTimeout(body.path("timeout").asText())
                : SqlOptions.DEFAULT;
        stream(context, call -> call.weft().sql(sql.textValue(), options, call.cancellation()), Format::writeDocument);
    }

    void download(Context context) throws IOException {
        context.bodyAsBytes();
        calls.run(context, call -> {
            String name = "result." + call.one("format").orElse("xlsx");
            FileFormat format = FileFormat.of(Path.of(name))
                    .filter(known -> name.matches("result\\.[a-z]+"))
                    .orElseThrow(() -> new WeftException(
                            ErrorCode.INVALID_ARGUMENT, "The format must be csv, json, xlsx or parquet."));
            SqlOptions options = call.flag("raw") ? SqlOptions.DEFAULT.withRaw() : SqlOptions.DEFAULT;
            Path file = Files.createTempFile("weft-", name);
            try (Result result = call.weft().sql(call.required("sql"), options, call.cancellation())) {
                call.weft().export(result.forSpreadsheet(), file, format, call.cancellation());
                context.contentType("application/octet-stream")
                        .header("Content-Disposition", "attachment; filename=\"" + name + "\"");
                Files.copy(file, context.res().getOutputStream());
            } finally {
                Files.deleteIfExists(file);
            }
        });
    }

    void search(Context context) throws IOException {
        stream(context, Api::found, Format.JSON::write);
    }

    private static Result found(Call call) {
        SearchRequest request = SearchParameters.of(call);
        if (request.isEmpty()) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Give the words to search for, as in ?q=customer, or a range, a schema or a type.");
        }
        return call.weft().search(request);
    }

    private void stream(Context context, Function<Call, Result> work, Encoding encoding) throws IOException {
        try {
            calls.run(context, call -> {
                try (Result result = work.apply(call)) {
                    context.contentType(ContentType.APPLICATION_JSON);
                    encoding.write(result, context.res().getOutputStream());
                }
            });
        } catch (RuntimeException | IOException e) {
            if (!context.res().isCommitted()) {
                context.res().resetBuffer();
                throw e;
            }
            // The status has left already. A connection that breaks off is what every client takes for a failure.
            ServletContextRequest.getServletContextRequest(context.req())
                    .getServletChannel()
                    .abort(e);
        }
    }

    private static JsonNode body(Context context) throws IOException {
        byte[] bytes = context.req().getInputStream().readNBytes(MAX_REQUEST_BYTES + 1);
        if (bytes.length > MAX_REQUEST_BYTES) {
            throw new Refusal(
                    HttpStatus.CONTENT_TOO_LARGE,
                    ErrorCode.LIMIT_EXCEEDED.name(),
                    "A request's body can have at most " + MAX_REQUEST_BYTES + " bytes.");
        }
        try {
            return JSON.readTree(bytes);
        } catch (JsonProcessingException e) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "The body is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    private static void send(Context context, JsonNode body) {
        context.contentType("application/json; charset=utf-8").result(body.toString());
    }
}
