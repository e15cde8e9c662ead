package dev.weft.web.page.graph;

import static dev.weft.web.page.Urls.ifGiven;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Linkage;
import dev.weft.mediator.Neighbourhood;
import dev.weft.mediator.Result;
import dev.weft.web.call.Call;
import dev.weft.web.page.Htmx;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the URL of the graph page holds. Asked for by htmx, the same URL gives only the part that changes.
 *
 * @param table the one in the middle
 * @param open the others whose links are shown
 * @param kinds of link; none for the joins
 * @param named what the names of neighbours must hold
 * @param link the id of the one whose evidence is shown, or ""
 */
public record GraphPage(String table, List<String> open, List<String> kinds, String named, String link) {
    private static final int OFFERED_TABLES = 30;

    /** The tables to start from. */
    public record Picker(String named, List<Neighbourhood.Degree> tables) {
        public boolean isFull() {
            return tables.size() == OFFERED_TABLES;
        }
    }

    public static void route(Routes routes) {
        routes.get("/graph", GraphPage::show);
        routes.post(
                "/graph/confirm",
                call -> decided(
                        call,
                        call.weft().confirmLink(call.required("from"), call.required("to"), call.cancellation())));
        routes.post(
                "/graph/reject",
                call -> decided(
                        call, call.weft().rejectLink(call.required("from"), call.required("to"), call.cancellation())));
    }

    private static GraphPage of(Call call) {
        return new GraphPage(
                call.one("table").orElse(""),
                call.all("open").stream().distinct().toList(),
                call.all("kind"),
                call.one("named").orElse(""),
                call.one("link").orElse(""));
    }

    private static View show(Call call) {
        GraphPage page = of(call);
        if (!Htmx.asksForPart(call.context())) {
            return page.table.isEmpty()
                    ? new View.Page("Graph", "/graph", "graph/picker.jte", page)
                    : new View.Page("Graph of " + page.table, "/graph", "graph/page.jte", page);
        }
        return onceProfiled(() -> page.part(
                call.weft().linkage(call.cancellation()), call.caller().mayWrite()));
    }

    /** A part that is drawn from the links, or the offer to profile if there are none yet. */
    public static View onceProfiled(Supplier<View> part) {
        try {
            return part.get();
        } catch (WeftException e) {
            if (e.code() != ErrorCode.NOT_PROFILED) {
                throw e;
            }
            return new View.Part("graph/unprofiled.jte", e.getMessage());
        }
    }

    private View part(Linkage linkage, boolean mayWrite) {
        if (table.isEmpty()) {
            return new View.Part("graph/tables.jte", new Picker(named, linkage.bestConnected(named, OFFERED_TABLES)));
        }
        List<String> tables = Stream.concat(Stream.of(table), open.stream()).toList();
        Neighbourhood found = linkage.around(tables, kinds, named);
        List<String> asSpelt = found.opened().stream()
                .skip(1)
                .map(opened -> opened.degree().table().name().toString())
                .toList();
        return new View.Part(
                "graph/around.jte", new Around(new GraphPage(table, asSpelt, kinds, named, link), found, mayWrite));
    }

    private static View decided(Call call, Result saved) {
        return View.Redirect.after(saved, of(call).url("/graph"));
    }

    /** A path with all this state. */
    public String url(String path) {
        return Urls.of(
                path,
                "table",
                ifGiven(table),
                "open",
                open,
                "kind",
                kinds,
                "named",
                ifGiven(named),
                "link",
                ifGiven(link));
    }

    /** With a table opened, or closed if it is open. */
    public String toggling(String other) {
        List<String> after = open.contains(other)
                ? open.stream().filter(each -> !each.equals(other)).toList()
                : Stream.concat(open.stream(), Stream.of(other)).toList();
        return new GraphPage(table, after, kinds, named, "").url("/graph");
    }

    public GraphPage showing(String linkId) {
        return new GraphPage(table, open, kinds, named, linkId);
    }
}
