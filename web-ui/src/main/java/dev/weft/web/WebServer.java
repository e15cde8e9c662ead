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
import dev.weft.web.guard.AccessTokens;
import dev.weft.web.guard.Address;
import dev.weft.web.guard.Listener;
import dev.weft.web.guard.Sizes;
import dev.weft.web.jdbc.JdbcEndpoint;
import dev.weft.web.page.AccountPage;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.curation.NameChoices;
import dev.weft.web.page.curation.Sittings;
import dev.weft.web.page.graph.GraphPage;
import dev.weft.web.page.history.HistoryPage;
import dev.weft.web.page.match.MatchPages;
import dev.weft.web.page.paths.PathsPage;
import dev.weft.web.page.review.ReviewPages;
import dev.weft.web.page.rules.RulePages;
import dev.weft.web.page.search.SearchPage;
import dev.weft.web.page.sources.SourcesPage;
import dev.weft.web.page.sql.SqlPages;
import dev.weft.web.page.table.TablePages;
import dev.weft.web.page.views.ViewsPage;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinBindException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;

/** Serves one workspace. */
public final class WebServer implements AutoCloseable {
    private static final String SECONDS_TO_RETRY = "2";

    private final ServerOptions options;
    private final Calls calls;
    private final JdbcEndpoint jdbc;
    private final Sittings sittings = new Sittings();
    private final Weft weft;
    private final Javalin javalin;

    private WebServer(Weft weft, ServerOptions options) {
        this.options = options;
        this.weft = weft.confined(options.roots()).within(options.limits().queryTime());
        this.calls = new Calls(options.limits());
        this.jdbc = new JdbcEndpoint(calls);
        this.javalin = Javalin.create(this::configure);
    }

    /**
     * Starts serving this machine alone, with the usual limits.
     *
     * @param port 0 for any that is free
     * @param token what callers must show; a random one if empty
     */
    public static WebServer start(Weft weft, int port, Optional<String> token) {
        return start(
                weft,
                new ServerOptions(
                        Address.loopback(port), AccessTokens.of(token, Optional.empty()), Limits.USUAL, List.of()));
    }

    public static WebServer start(Weft weft, ServerOptions options) {
        WebServer server = new WebServer(weft, options);
        try {
            server.javalin.start();
        } catch (JavalinBindException e) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot listen on port " + options.address().port() + " of "
                            + options.address().host()
                            + ": it is in use, not allowed, or not this machine's. Choose another --port or --host.",
                    e);
        }
        return server;
    }

    /** The address that signs a browser in. It carries the full token. */
    public URI link() {
        return link(options.tokens().full());
    }

    public URI readOnlyLink() {
        return link(options.tokens().readOnly());
    }

    private URI link(String token) {
        return URI.create(options.address().root(javalin.port()) + "?token=" + URLEncoder.encode(token, UTF_8));
    }

    /** The same for a user who has no workspace yet: it leads to where a source is added. */
    public URI firstLink() {
        return link().resolve("/sources?" + link().getRawQuery());
    }

    /** Cancels all work in progress, and stops listening. */
    @Override
    public void close() {
        calls.close();
        jdbc.close();
        sittings.close();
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

        Listener.configure(config, options.address(), options.limits());
        config.routes.before(new Access(weft, options.address(), options.tokens())::check);
        Sizes sizes = new Sizes(options.limits());
        sizes.configure(config);
        config.routes.after(WebServer::adviseRetry);

        new Api(calls).route(config.routes);
        jdbc.route(config.routes);
        Routes pages = new Routes(config.routes, calls);
        GraphPage.route(pages);
        PathsPage.route(pages);
        AccountPage.route(pages);
        JobPages.route(pages);
        NameChoices.route(pages);
        ReviewPages.route(pages, sittings);
        MatchPages.route(pages, sittings);
        RulePages.route(pages);
        HistoryPage.route(pages);
        SourcesPage.route(pages);
        ViewsPage.route(pages);
        SearchPage.route(pages);
        TablePages.route(pages);
        SqlPages.route(pages);

        config.routes.exception(HttpResponseException.class, (e, context) -> refuse(context, sizes.explain(e), pages));
        config.routes.exception(Exception.class, (e, context) -> refuse(context, sizes.explain(e), pages));
    }

    private static void adviseRetry(Context context) {
        if (context.status() == HttpStatus.TOO_MANY_REQUESTS) {
            context.header("Retry-After", SECONDS_TO_RETRY);
        }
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
