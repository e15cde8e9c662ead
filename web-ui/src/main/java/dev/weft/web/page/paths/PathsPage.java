package dev.weft.web.page.paths;

import dev.weft.mediator.JoinWays;
import dev.weft.web.call.Call;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import dev.weft.web.page.graph.GraphPage;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the URL of the paths page holds.
 *
 * @param budget in checks; 0 for none
 * @param limit how many ways to show
 */
public record PathsPage(List<String> columns, int budget, int limit) {
    private static final int USUAL_WAYS = 4;
    private static final int MOST_WAYS = 12;

    public static void route(Routes routes) {
        routes.get("/paths", call -> new View.Page("Paths", "/paths", "paths/page.jte", of(call)));
        routes.get("/paths/ways", call -> ways(call, of(call)));
        routes.get("/paths/find", call -> new View.Part("paths/found.jte", FoundColumns.of(call, of(call))));
    }

    private static PathsPage of(Call call) {
        return new PathsPage(
                call.all("column").stream().distinct().toList(),
                call.whole("budget").orElse(0),
                Math.min(MOST_WAYS, call.whole("limit").orElse(USUAL_WAYS)));
    }

    private static View ways(Call call, PathsPage page) {
        return GraphPage.onceProfiled(() -> {
            JoinWays found = call.weft().linkage(call.cancellation()).ways(page.columns, page.limit, page.budget);
            return new View.Part(
                    "paths/ways.jte", new Ranking(page, found, call.caller().mayWrite()));
        });
    }

    public String waysUrl() {
        return url("/paths/ways", limit);
    }

    public String with(String column) {
        return Urls.paths(Stream.concat(columns.stream(), Stream.of(column)).toList());
    }

    public String without(String column) {
        return Urls.paths(columns.stream().filter(each -> !each.equals(column)).toList());
    }

    public boolean mayShowMore() {
        return limit < MOST_WAYS;
    }

    public String moreUrl() {
        return url("/paths", limit + USUAL_WAYS);
    }

    private String url(String path, int ways) {
        return Urls.of(path, "column", columns, "budget", budget, "limit", ways);
    }
}
