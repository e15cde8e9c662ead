package dev.weft.web.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.web.call.Caller;
import dev.weft.web.call.Calls;
import dev.weft.web.call.Refusal;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** Answers the requests under {@code /api}. */
public final class Api {
    private final Calls calls;

    public Api(Calls calls) {
        this.calls = calls;
    }

    private static List<Endpoint> endpoints() {
        return Stream.of(
                        SqlEndpoints.all(),
                        SourceEndpoints.all(),
                        DiscoveryEndpoints.all(),
                        CleaningEndpoints.all(),
                        MatchEndpoints.all(),
                        HistoryEndpoints.all(),
                        WorkflowEndpoints.all(),
                        JobEndpoints.all(),
                        List.of(Endpoint.get("/openapi.json", "Describe the API.")
                                .document("OpenApi", (request, response) -> response.json(description()))))
                .flatMap(List::stream)
                .toList();
    }

    private static JsonNode description() throws IOException {
        return OpenApi.of(endpoints());
    }

    /** The one endpoint that has no caller is routed by hand, and {@code openapi.json} describes it. */
    public void route(RoutesConfig routes) {
        routes.get(
                "/api/health",
                context -> new Response(context)
                        .json(Json.MAPPER.createObjectNode().put("status", "ok")));
        for (Endpoint endpoint : endpoints()) {
            routes.addHttpHandler(endpoint.method(), endpoint.path(), context -> handle(endpoint, context));
        }
    }

    public static void refuse(Context context, Refusal refusal) {
        new Response(context).json(refusal.addTo(Json.MAPPER.createObjectNode()));
    }

    private void handle(Endpoint endpoint, Context context) throws IOException {
        if (endpoint.writes() && !Caller.of(context).mayWrite()) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    ErrorCode.FORBIDDEN,
                    endpoint.method() + " " + endpoint.path() + " needs the full token, and this one may only read.");
        }
        Arguments arguments = new Arguments(endpoint, context);
        Response response = new Response(context);
        try {
            calls.run(context, call -> answer(endpoint, Request.of(arguments, call), response));
        } catch (RuntimeException | IOException | Error e) {
            if (!context.res().isCommitted()) {
                response.reset();
                throw Refusal.of(e);
            }
            // The status has left already. A connection that breaks off is what every client takes for a failure.
            ServletContextRequest.getServletContextRequest(context.req())
                    .getServletChannel()
                    .abort(e);
        }
    }

    private static void answer(Endpoint endpoint, Request request, Response response) throws IOException {
        if (endpoint.answer() instanceof Endpoint.Document document) {
            document.handler().answer(request, response);
        } else if (endpoint.answer() instanceof Endpoint.Download download) {
            download.handler().answer(request, response);
        } else if (endpoint.answer() instanceof Endpoint.Tabular work) {
            String words = endpoint.path().substring("/api/".length());
            if (request.flag("job")) {
                JobEndpoints.start(words, endpoint.jobPage().orElseThrow(), work, request, response);
            } else {
                response.rows(
                        request, work.rows(request), request.anyText("filename").orElse(words.replaceAll("\\W+", "-")));
            }
        }
    }
}
