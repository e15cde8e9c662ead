package dev.weft.web.page.sources;

import dev.weft.mediator.Result;
import dev.weft.mediator.SourceOutline;
import dev.weft.mediator.SourceRequest;
import dev.weft.mediator.Weft;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.call.Refusal;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.View;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The sources. Each is asked for its state by a request of its own, so one that is down holds up nothing else. */
public record SourcesPage(List<SourceOutline> sources, List<Path> roots, boolean mayWrite) {
    static final String PATH = "/sources";

    /** The user's work that no longer fits the sources or could not be checked, and a summary of all. */
    public record Misfits(List<Listing.Row> rows, boolean hasMore, List<String> notes) {}

    public static void route(Routes routes) {
        routes.get(
                PATH,
                call -> new View.Page(
                        "Sources",
                        PATH,
                        "sources/page.jte",
                        new SourcesPage(
                                call.weft().inventory().sources(),
                                call.weft().roots(),
                                call.caller().mayWrite())));
        routes.get(
                "/sources/state",
                call -> new View.Part(
                        "sources/state.jte",
                        Listing.of(call.weft().source(call.required("name"), call.cancellation()))
                                .rows()
                                .get(0)));
        routes.get("/sources/check", SourcesPage::check);
        routes.post("/sources/add", SourcesPage::add);
        routes.post("/sources/profile", SourcesPage::profile);
        routes.post("/sources/remove", call -> View.Redirect.after(call.weft().remove(call.required("name")), PATH));
        WriteBackPage.route(routes);
    }

    private static View add(Call call) {
        String location = call.required("location").strip();
        try {
            Result added = call.weft()
                    .add(
                            SourceRequest.of(call.required("name").strip(), location)
                                    .withInclude(call.lines("include"))
                                    .withExclude(call.lines("exclude")),
                            call.cancellation());
            return View.Redirect.after(added, PATH);
        } catch (RuntimeException e) {
            // A fault from outside Weft may quote the location as it was typed.
            return new View.Part(
                    "problem.jte", Refusal.of(e).getMessage().replace(location, Weft.hidePassword(location)));
        }
    }

    private static View profile(Call call) {
        List<String> names = call.all("name");
        boolean full = call.flag("full");
        Weft weft = call.weft();
        return JobPages.start(
                call,
                "Profile " + (names.isEmpty() ? "all sources" : String.join(", ", names)),
                PATH,
                (progress, cancellation) -> weft.profile(names, full, progress, cancellation));
    }

    private static View check(Call call) {
        Listing fits = Listing.of(call.weft().check(Optional.empty(), call.cancellation()));
        List<Listing.Row> unfit = fits.rows().stream()
                .filter(row -> !row.text("state").equals("kept"))
                .toList();
        return new View.Part(
                "sources/check.jte",
                new Misfits(unfit, fits.hasMore() && unfit.size() == fits.rows().size(), fits.notes()));
    }
}
