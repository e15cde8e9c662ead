package dev.weft.web.page.history;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Branches;
import dev.weft.mediator.Result;
import dev.weft.mediator.StepPage;
import dev.weft.mediator.Weft;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A page of steps, beside the branches. */
public record HistoryPage(StepPage steps, boolean withPins, List<Listing.Row> branches, boolean mayWrite) {
    static final String PATH = "/history";
    private static final int STEPS_A_PAGE = 50;

    public static void route(Routes routes) {
        routes.get(PATH, HistoryPage::show);
        routes.post("/history/undo", call -> reverse(call, "Undo", Branches::undo));
        routes.post("/history/redo", call -> reverse(call, "Redo", Branches::redo));
        routes.post("/history/branch", HistoryPage::branch);
        routes.post("/history/switch", call -> {
            String name = call.required("name");
            return move(call, "Switch to " + name, PATH, branches -> branches.switchTo(name));
        });
        routes.post("/history/delete", HistoryPage::delete);
        ComparisonPage.route(routes);
    }

    /** Where a button for one step posts. It names the step and its branch, so an old page can reverse no other. */
    public String reversal(StepPage.Entry step) {
        return Urls.of(
                step.undoneBy().isPresent() ? "/history/redo" : "/history/undo",
                "step",
                step.id(),
                "branch",
                steps.branch(),
                "page",
                steps.number(),
                "keys",
                withPins);
    }

    public String url(int page) {
        return url(page, withPins);
    }

    public static String url(int page, boolean withPins) {
        return Urls.of(PATH, "page", page == 1 ? List.of() : page, "keys", withPins ? true : List.of());
    }

    /** For calls that read only the history, and so take no time. */
    static Branches branches(Call call) {
        return call.weft().branches(Progress.NONE, new Cancellation());
    }

    static List<Listing.Row> listBranches(Call call) {
        return Listing.of(branches(call).list()).rows();
    }

    private static View show(Call call) {
        StepPage steps = branches(call).steps(call.whole("page").orElse(1), STEPS_A_PAGE, call.flag("keys"));
        return new View.Page(
                "History",
                PATH,
                "history/page.jte",
                new HistoryPage(
                        steps,
                        call.flag("keys"),
                        listBranches(call),
                        call.caller().mayWrite()));
    }

    private static View reverse(Call call, String verb, BiFunction<Branches, OptionalLong, Result> reversal) {
        int step = call.requiredWhole("step");
        String shown = call.required("branch");
        Weft weft = call.weft();
        return move(call, verb + " step " + step, url(call.whole("page").orElse(1), call.flag("keys")), branches -> {
            if (!weft.branch().equals(shown)) {
                throw invalidArgument("The page shows " + shown + ", but the workspace is now on " + weft.branch()
                        + ". Nothing was changed. Reload the page.");
            }
            return reversal.apply(branches, OptionalLong.of(step));
        });
    }

    private static View branch(Call call) {
        String name = call.required("name").strip();
        OptionalLong at = call.whole("at").map(OptionalLong::of).orElse(OptionalLong.empty());
        if (call.flag("switch")) {
            return move(call, "Make the branch " + name, PATH, branches -> branches.create(name, at, true));
        }
        branches(call).create(name, at, false).close();
        return new View.Redirect(
                PATH,
                List.of("Made the branch " + name + ". You are still on "
                        + call.weft().branch() + "."));
    }

    private static View delete(Call call) {
        String name = call.required("name");
        String head = listBranches(call).stream()
                .filter(row -> row.text("branch").equals(name))
                .map(row -> " A new branch from step " + row.text("step") + " brings it back.")
                .findAny()
                .orElse("");
        branches(call).delete(name).close();
        return new View.Redirect(PATH, List.of("Deleted the branch " + name + "." + head));
    }

    /** A move is a job, since it profiles the tables again whose corrections it changes. */
    private static View move(Call call, String title, String page, Function<Branches, Result> move) {
        Weft weft = call.weft();
        return JobPages.start(
                call, title, page, (progress, cancellation) -> move.apply(weft.branches(progress, cancellation)));
    }
}
