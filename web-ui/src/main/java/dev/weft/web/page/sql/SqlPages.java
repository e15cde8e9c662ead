package dev.weft.web.page.sql;

import dev.weft.adapters.error.PlacedException;
import dev.weft.mediator.Inspector;
import dev.weft.web.call.Call;
import dev.weft.web.call.Refusal;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Texts;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/**
 * The editor, and what a statement gives. The page's script asks for every part by POST, as a statement can be long, but
 * only a press of Run reaches {@code /sql/run}. What a link opens goes to {@code /sql/result}, which changes nothing.
 */
public final class SqlPages {
    private final Stretches stretches = new Stretches();

    private SqlPages() {}

    public static void route(Routes routes) {
        SqlPages pages = new SqlPages();
        routes.get("/sql", call -> new View.Page("SQL", "/sql", "sql/page.jte", Asked.of(call)));
        routes.post("/sql/result", call -> placing(() -> pages.result(call)));
        routes.post("/sql/run", call -> placing(() -> pages.run(call)));
        routes.post(
                "/sql/names",
                call -> new View.Json(call.weft().completions(Asked.of(call).text(), call.cancellation())));
        CellPanel.route(routes);
    }

    private View result(Call call) {
        Asked asked = Asked.of(call);
        if (asked.text().isEmpty()) {
            return new View.Part("sql/start.jte", asked);
        }
        Inspector.Effect effect = Inspector.effect(asked.text());
        String show = call.one("show").orElse("rows");
        if (effect == Inspector.Effect.CHANGE) {
            return new View.Part("sql/change.jte", call.caller());
        } else if (effect == Inspector.Effect.PLAN || (effect == Inspector.Effect.ROWS && !show.equals("rows"))) {
            return new View.Part("sql/plan.jte", asked.inspector(call).plan(asked.text(), show.equals("analyze")));
        }
        return new View.Part("sql/grid.jte", stretches.page(call, asked));
    }

    private View run(Call call) {
        String text = Asked.of(call).text();
        return !text.isEmpty() && Inspector.effect(text) == Inspector.Effect.CHANGE
                ? JobPages.startStatement(
                        call, Texts.shortened(StringUtils.normalizeSpace(text), 60), Urls.sql(text), text)
                : result(call);
    }

    /** Shows a failure that has a place so that the editor can mark it. */
    private static View placing(Supplier<View> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            if ((e instanceof Refusal ? e.getCause() : e) instanceof PlacedException placed) {
                return new View.Part("sql/mistake.jte", placed);
            }
            throw e;
        }
    }
}
