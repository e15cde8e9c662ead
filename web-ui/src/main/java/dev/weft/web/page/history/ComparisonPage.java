package dev.weft.web.page.history;

import dev.weft.adapters.data.Progress;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import java.util.List;
import java.util.Optional;

/**
 * How two branches differ, in their steps and in the rows of a query. A side may also be a step's number.
 *
 * @param query "" if none is asked about
 */
public record ComparisonPage(String one, String other, String query, List<String> branches) {
    private static final int MOST_ROWS = 200;

    static void route(Routes routes) {
        routes.get(
                "/history/compare",
                call -> new View.Page("Compare branches", HistoryPage.PATH, "history/compare.jte", of(call)));
        routes.get("/history/compare/steps", call -> {
            ComparisonPage page = of(call);
            return new View.Part(
                    "history/differentSteps.jte",
                    Listing.of(HistoryPage.branches(call).diff(page.one, Optional.of(page.other))));
        });
        routes.get("/history/compare/rows", call -> {
            ComparisonPage page = of(call);
            return new View.Part(
                    "history/differentRows.jte",
                    Listing.of(
                            call.weft()
                                    .branches(Progress.NONE, call.cancellation())
                                    .diffRows(page.one, Optional.of(page.other), page.query),
                            MOST_ROWS));
        });
    }

    private static ComparisonPage of(Call call) {
        return new ComparisonPage(
                call.required("one").strip(),
                call.one("other").orElseGet(call.weft()::branch).strip(),
                call.one("query").orElse(""),
                HistoryPage.listBranches(call).stream()
                        .map(row -> row.text("branch"))
                        .toList());
    }

    /** Where the steps or the rows are loaded from. */
    public String part(String name) {
        return Urls.of("/history/compare/" + name, "one", one, "other", other, "query", query);
    }
}
