package dev.weft.web.api;

import static dev.weft.web.api.Endpoint.get;
import static dev.weft.web.api.Endpoint.post;
import static dev.weft.web.api.Kind.FLAG;
import static dev.weft.web.api.Kind.TEXT;
import static dev.weft.web.api.Kind.TIME;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.EngineChoice;
import dev.weft.mediator.Result;
import dev.weft.mediator.ResultCell;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Views;
import dev.weft.mediator.Weft;
import java.util.List;
import java.util.Optional;

/** Statements, and the views that they make. */
final class SqlEndpoints {
    private static final String DOWNLOAD = "Download a query's rows. It never changes anything.";
    private static final Parameter VIEW = TEXT.of("view", "A view. Default: all.");

    static final Parameter ENGINE =
            TEXT.of("engine", "Where to run: local, or the URL of the cluster in the settings. No other is allowed.");
    static final Parameter SCRATCH =
            TEXT.of("scratch", "The cluster's scratch schema. Only that of the settings is allowed.");

    private SqlEndpoints() {}

    static EngineChoice engine(Request request) {
        return new EngineChoice(request.anyText("engine"), request.anyText("scratch"));
    }

    static List<Endpoint> all() {
        return List.of(
                statement(post("/sql", "Run one statement. One that changes something needs the full token."))
                        .rows(request -> run(request.weft(), request)),
                download(get("/sql/download", DOWNLOAD)),
                download(post("/sql/download", DOWNLOAD)),
                get("/declarations", "List the rules, maps, matches and fusions, with their statements.")
                        .rows(request -> request.weft().declarations()),
                get("/view/list", "List the views, and say which materialized ones are stale and why.")
                        .rows(request -> views(request).list()),
                get("/view/graph", "List what views are built from, with a row for each edge.")
                        .with(VIEW)
                        .rows(request -> views(request).graph(request.anyText("view"))),
                post("/view/refresh", "Bring materialized views up to date. It fails if any stays as it was.")
                        .with(VIEW, FLAG.of("full", "Compute all rows anew, even if nothing changed."))
                        .mayBeJob("/views")
                        .rows(request -> views(request)
                                .refresh(request.anyText("view"), request.flag("full"))
                                .orFail()));
    }

    private static Endpoint.Builder statement(Endpoint.Builder endpoint) {
        return endpoint.writes(false)
                .with(
                        TEXT.of("sql", "One statement.").required(),
                        Kind.VALUES.of("parameters", "The values of a query's ? or $1, $2 and so on."),
                        FLAG.of("raw", "Read tables as they are stored, without corrections and rules."),
                        FLAG.of("explain", "Give the plan, and run nothing."),
                        FLAG.of("analyze", "Run the query, and give the rows, bytes and time of each part."),
                        FLAG.of("no_pushdown", "Let the stores only send columns."),
                        ENGINE,
                        SCRATCH,
                        FLAG.of("quality", "Add columns that say which values have suspect cells behind them."),
                        TEXT.of("why", "ROW,COLUMN: list the source cells of that value. Rows count from 1."),
                        TIME.of("timeout", "Stop after 30 (seconds), 500ms, 5m or 2h. The server's limit holds too."));
    }

    private static Endpoint download(Endpoint.Builder endpoint) {
        return statement(endpoint)
                .with(TEXT.of("filename", "The file's name. The format gives its ending.")
                        .usually("result"))
                .rows("xlsx", SqlEndpoints::query);
    }

    private static Result query(Request request) {
        try {
            return run(request.weft().readOnly(), request);
        } catch (WeftException e) {
            if (e.code() != ErrorCode.FORBIDDEN) {
                throw e;
            }
            throw new WeftException(
                    ErrorCode.FORBIDDEN,
                    "A download runs only queries. Send a change to /api/sql, with the full token.",
                    e);
        }
    }

    private static Result run(Weft weft, Request request) {
        for (String needsRows : List.of("quality", "why")) {
            request.refuseBoth(needsRows, "explain");
            request.refuseBoth(needsRows, "analyze");
        }
        String sql = request.text("sql");
        SqlOptions options = options(request);
        Optional<ResultCell> why = request.anyText("why").map(ResultCell::parse);
        if (why.isPresent()) {
            return weft.why(sql, why.get().row(), why.get().column(), options, request.cancellation());
        }
        return request.flag("quality")
                ? weft.quality(sql, options, request.cancellation())
                : weft.sql(sql, options, request.cancellation());
    }

    private static SqlOptions options(Request request) {
        SqlOptions options = SqlOptions.DEFAULT
                .withExplain(request.flag("explain"))
                .withAnalyze(request.flag("analyze"))
                .withPushdown(!request.flag("no_pushdown"))
                .withRaw(request.flag("raw"))
                .withParameters(request.values("parameters"))
                .withEngine(engine(request));
        return request.anyText("timeout").map(options::withTimeout).orElse(options);
    }

    private static Views views(Request request) {
        return request.weft().views(request.progress(), request.cancellation());
    }
}
