package dev.weft.web.page.views;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.ViewOutline;
import dev.weft.mediator.Views;
import dev.weft.web.call.Call;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import java.util.List;
import java.util.Optional;

/** The views. They load after their page, since a view's state is known only when its sources have answered. */
public record ViewsPage(List<ViewOutline> views, List<String> notes, boolean mayWrite) {
    static final String PATH = "/views";

    /** What is there at once: the report of the refresh that the URL names. */
    public record Top(Optional<Refreshes.Report> report, boolean mayWrite) {}

    public static void route(Routes routes) {
        Refreshes refreshes = new Refreshes();
        routes.get(
                PATH,
                call -> new View.Page(
                        "Views",
                        PATH,
                        "views/page.jte",
                        new Top(refreshes.report(call), call.caller().mayWrite())));
        routes.get("/views/list", call -> {
            Views.Outlines all = views(call).outlines();
            return new View.Part(
                    "views/list.jte",
                    new ViewsPage(all.views(), all.notes(), call.caller().mayWrite()));
        });
        routes.post("/views/save", ViewsPage::save);
        routes.post("/views/refresh", refreshes::start);
        routes.post(
                "/views/drop",
                call -> View.Redirect.after(
                        call.weft().sql("DROP VIEW " + Views.sqlName(call.required("name")), call.cancellation()),
                        PATH));
    }

    private static View save(Call call) {
        String name = call.required("name").strip();
        String statement = Views.statement(name, call.required("sql"), call.flag("materialized"));
        return JobPages.startStatement(call, "Save the view " + name, PATH, statement);
    }

    private static Views views(Call call) {
        return call.weft().views(Progress.NONE, call.cancellation());
    }

    public boolean hasStored() {
        return views.stream().anyMatch(view -> view.stored().isPresent());
    }

    /** The editor, with the statement that would replace a view. */
    public static String edit(ViewOutline view) {
        return Urls.sql("CREATE OR REPLACE " + (view.stored().isPresent() ? "MATERIALIZED " : "") + "VIEW "
                + Views.sqlName(view.name()) + " AS\n" + view.sql());
    }

    /** The page of something that a view reads. */
    public static String url(ViewOutline.Part part) {
        return switch (part.kind()) {
            case "rule" -> "/rules";
            case "match" -> Urls.match(part.name());
            case "table" -> Urls.table(part.name());
            default -> Urls.table(Views.sqlName(part.name()));
        };
    }

    /** The class of a state's tag. */
    public static String tone(String state) {
        return state.equals("fresh") ? "good" : "doubt";
    }
}
