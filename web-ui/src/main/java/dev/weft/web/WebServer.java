package dev.weft.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Weft;
import dev.weft.web.api.Api;
import dev.weft.web.call.Calls;
import dev.weft.web.call.Limits;
import dev.weft.web.call.Refusal;
import dev.weft.web.guard.Access;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.graph.GraphPage;
import dev.weft.web.page.history.HistoryPage;
import dev.weft.web.page.paths.PathsPage;
import dev.weft.web.page.search.SearchPage;
import dev.weft.web.page.sources.SourcesPage;
import dev.weft.web.page.views.ViewsPage;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinBindException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Optional;

/** Serves one workspace on the loopback address. */
public final class WebServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final Calls calls = new Calls(Limits.USUAL);
    private final String token;
    private final Weft weft;
    private final Javalin javalin;

    private WebServer(Weft weft, String token) {
        this.token = token;
        this.weft = weft;
        this.javalin = Javalin.create(this::configure);
    }

    /**
     * Starts serving.
     *
     * @param port 0 for any that is free
     * @param token what callers must show; a random one if empty
     */
    public static WebServer start(Weft weft, int port, Optional<String> token) {
        WebServer server = new WebServer(weft, token.orElseGet(Access::randomSecret));
        try {
            server.javalin.start(HOST, port);
        } catch (JavalinBindException e) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot listen on port " + port + ": it is in use or not allowed. Choose another with --port.",
                    e);
        }
        return server;
    }

    /** The address that signs a browser in. It carries the token. */
    public URI link() {
        return URI.create("http://" + HOST + ":" + javalin.port() + "/?token=" + URLEncoder.encode(token, UTF_8));
    }

    /** Cancels all work in progress, and stops listening. */
    @Override
    public void close() {
        calls.close();
        javalin.stop();
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.startupWatcherEnabled = false;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.prefer405over404 = true;
        config.staticFiles.add(files -> {
            files.hostedPath = "/assets";
            files.directory = "/dev/weft/web/assets";
        });
        config.staticFiles.enableWebjars();

        config.routes.before(new Access(weft, token)::check);
        new Api(calls).route(config.routes);
        Routes pages = new Routes(config.routes, calls);
        GraphPage.route(pages);
        PathsPage.route(pages);
        JobPages.route(pages);
        HistoryPage.route(pages);
        SourcesPage.route(pages);
        ViewsPage.route(pages);
        SearchPage.route(pages);

        config.routes.exception(HttpResponseException.class, (e, context) -> refuse(context, Refusal.of(e), pages));
        config.routes.exception(Exception.class, (e, context) -> refuse(context, Refusal.of(e), pages));
    }

    private static void refuse(Context context, Refusal refusal, Routes pages) {
        context.status(refusal.status());
        if (Access.isApi(context)) {
            Api.refuse(context, refusal);
        } else {
            pages.refuse(context, refusal);
        }
    }
}
