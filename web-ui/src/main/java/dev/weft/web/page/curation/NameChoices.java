package dev.weft.web.page.curation;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Result;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.Routes;
import dev.weft.web.page.View;
import java.util.ArrayList;
import java.util.List;

/** The names that a field for a table offers. They load after their page, since every source is asked. */
public final class NameChoices {
    private static final int MOST = 10_000;

    private NameChoices() {}

    public static void route(Routes routes) {
        routes.get("/choices", NameChoices::names);
    }

    private static View names(Call call) {
        List<String> names = new ArrayList<>();
        if (call.flag("views")) {
            names.addAll(
                    column(call.weft().views(Progress.NONE, call.cancellation()).list(), "view"));
        }
        names.addAll(column(call.weft().tables(call.cancellation()), "table"));
        return new View.Part("curation/options.jte", names);
    }

    private static List<String> column(Result result, String name) {
        return Listing.of(result, MOST).rows().stream()
                .map(row -> row.text(name))
                .toList();
    }
}
