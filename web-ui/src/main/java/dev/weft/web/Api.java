package dev.weft.web;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Format;
import dev.weft.mediator.Result;
import dev.weft.mediator.SearchRequest;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** The endpoints under {@code /api}. {@code openapi.json} describes them. */
final class Api {
    static final int MAX_REQUEST_BYTES = 1 << 20;

    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Weft weft;
    private final Cancellation stopping;

    private interface Encoding {
        void write(Result result, OutputStream out) throws IOException;
    }

    Api(Weft weft, Cancellation stopping) {
        this.weft = weft;
        this.stopping = stopping;
    }

    static void health(Context context) {
        send(context, JSON.createObjectNode().put("status", "ok"));
    }

    static void description(Context context) {
        context.contentType(ContentType.APPLICATION_JSON)
                .result(requireNonNull(Api.class.getResourceAsStream("openapi.json")));
    }

    static void refuse(Context context, Refusal refusal) {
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
        stream(context, cancellation -> weft.sql(sql.textValue(), options, cancellation), Format::writeDocument);
    }

    void search(Context context) throws IOException {
        SearchRequest request = SearchParameters.of(context);
        if (request.isEmpty()) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Give the words to search for, as in ?q=customer, or a range, a schema or a type.");
        }
        stream(context, cancellation -> weft.search(request), Format.JSON::write);
    }

    private void stream(Context context, Function<Cancellation, Result> work, Encoding encoding) throws IOException {
        Cancellation cancellation = new Cancellation();
        try (Cancellation.Registration ignored = stopping.forwardTo(cancellation);
                HangUpWatch watch = new HangUpWatch(context, cancellation);
                Result result = work.apply(cancellation)) {
            context.contentType(ContentType.APPLICATION_JSON);
            encoding.write(result, context.res().getOutputStream());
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
