package dev.weft.web.guard;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Throwables;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.web.call.Limits;
import dev.weft.web.call.Refusal;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.Objects;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.SizeLimitHandler;
import org.eclipse.jetty.util.Callback;

/** Holds a request's body, URL and headers to their limits, however an endpoint reads them. */
public final class Sizes {
    private final Limits limits;

    public Sizes(Limits limits) {
        this.limits = limits;
    }

    public void configure(JavalinConfig config) {
        config.http.maxRequestSize = limits.bodyBytes();
        config.jetty.multipartConfig.maxInMemoryFileSize(limits.bodyBytes(), SizeUnit.BYTES);
        config.jetty.modifyHttpConfiguration(http -> {
            http.setRequestHeaderSize(limits.headerBytes());
            // A redirect repeats a URL.
            http.setMaxResponseHeaderSize(limits.headerBytes());
        });
        config.jetty.modifyServer(server -> {
            server.setHandler(new Counting(limits.bodyBytes()));
            server.setErrorHandler(this::refuseUnparsed);
        });
        config.routes.before(this::check);
    }

    private void check(Context context) {
        if (context.path().length()
                        + Objects.toString(context.queryString(), "").length()
                > limits.urlBytes()) {
            throw longUrl();
        }
        if (context.req().getContentLengthLong() > limits.bodyBytes()) {
            throw largeBody();
        }
    }

    /** What a caller is told of a failure, which may be that a body proved too large while it was read. */
    public Refusal explain(Exception failure) {
        int tooLarge = HttpStatus.CONTENT_TOO_LARGE.getCode();
        return Throwables.getCausalChain(failure).stream()
                        .anyMatch(cause -> (cause instanceof HttpException jetty && jetty.getCode() == tooLarge)
                                || (cause instanceof HttpResponseException javalin && javalin.getStatus() == tooLarge))
                ? largeBody()
                : Refusal.of(failure);
    }

    /** Answers a request that was not read far enough to know its path. */
    private boolean refuseUnparsed(Request request, Response response, Callback callback) {
        HttpStatus status = HttpStatus.forStatus(response.getStatus());
        Refusal refusal = switch (status) {
            case URI_TOO_LONG -> longUrl();
            case REQUEST_HEADER_FIELDS_TOO_LARGE -> past(status, "headers", limits.headerBytes(), "");
            default -> new Refusal(status, status.name(), status.getMessage() + ".");
        };
        ObjectNode body = refusal.addTo(JsonNodeFactory.instance.objectNode());
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
        Content.Sink.write(response, true, body.toString(), callback);
        return true;
    }

    private Refusal longUrl() {
        return past(HttpStatus.URI_TOO_LONG, "URL", limits.urlBytes(), " Save parts of a long query as views.");
    }

    private Refusal largeBody() {
        return past(HttpStatus.CONTENT_TOO_LARGE, "body", limits.bodyBytes(), "");
    }

    private static Refusal past(HttpStatus status, String part, int most, String advice) {
        return new Refusal(
                status,
                ErrorCode.LIMIT_EXCEEDED,
                "A request's " + part + " can have at most " + most + " bytes." + advice);
    }

    /** Counts a body that does not state its length. One that does is refused later, in the form that its caller reads. */
    private static final class Counting extends SizeLimitHandler {
        Counting(int most) {
            super(most, -1);
        }

        @Override
        public boolean handle(Request request, Response response, Callback callback) throws Exception {
            return request.getLength() < 0
                    ? super.handle(request, response, callback)
                    : getHandler().handle(request, response, callback);
        }
    }
}
