package dev.weft.web.api;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static dev.weft.web.api.Endpoint.get;
import static dev.weft.web.api.Endpoint.post;
import static dev.weft.web.api.Kind.FLAG;
import static dev.weft.web.api.Kind.TEXT;
import static dev.weft.web.api.Kind.WHOLE;

import dev.weft.mediator.Branches;
import dev.weft.mediator.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Steps, branches and backups. */
final class HistoryEndpoints {
    private static final String SQLITE = "application/vnd.sqlite3";
    private static final Parameter STEP = WHOLE.of("step", "Its number in the history.");
    private static final Parameter BRANCH = TEXT.of("name", "The branch.").required();
    private static final Parameter AT = WHOLE.of("at", "Begin a new branch at this step. 0 is before the first.");

    private HistoryEndpoints() {}

    static List<Endpoint> all() {
        return List.of(
                get("/history", "List the saved steps, oldest first.")
                        .with(FLAG.of("all", "List the steps of every branch, and where each is undone."))
                        .rows(request -> request.flag("all")
                                ? branches(request).allSteps()
                                : request.weft().history()),
                post("/undo", "Take back your last change, or any one step.")
                        .with(STEP)
                        .notes(request -> branches(request).undo(step(request, "step"))),
                post("/redo", "Bring back the step that you undid last, or any that is undone.")
                        .with(STEP)
                        .notes(request -> branches(request).redo(step(request, "step"))),
                get("/branch", "List the branches.")
                        .rows(request -> branches(request).list()),
                post("/branch", "Make a branch without switching to it, or delete one.")
                        .with(BRANCH, AT, FLAG.of("delete", "Forget the name. Its steps are kept."))
                        .notes(HistoryEndpoints::branch),
                post("/switch", "Go to a branch, for all who use the workspace.")
                        .with(BRANCH, FLAG.of("create", "Make the branch first."), AT)
                        .notes(HistoryEndpoints::switchTo),
                get("/diff", "Compare two branches, by their steps or by a query's rows.")
                        .with(
                                TEXT.of("a", "A branch, or a step's number.").required(),
                                TEXT.of("b", "Another. Default: the current branch."),
                                TEXT.of("sql", "List the rows that only one side gives for this query, table or view."))
                        .rows(HistoryEndpoints::diff),
                get("/backup", "Download all that cannot be rebuilt. It holds no passwords.")
                        .with(TEXT.of("format", "A zip archive, or a SQLite file.")
                                .oneOf(List.of("zip", "db"))
                                .usually("zip"))
                        .writes(true)
                        .download(List.of(Response.ZIP, SQLITE), HistoryEndpoints::backup));
    }

    private static Branches branches(Request request) {
        return request.weft().branches(request.progress(), request.cancellation());
    }

    private static OptionalLong step(Request request, String name) {
        return request.anyWhole(name).map(OptionalLong::of).orElse(OptionalLong.empty());
    }

    private static Result branch(Request request) {
        request.refuseBoth("at", "delete");
        return request.flag("delete")
                ? branches(request).delete(request.text("name"))
                : branches(request).create(request.text("name"), step(request, "at"), false);
    }

    private static Result switchTo(Request request) {
        if (request.flag("create")) {
            return branches(request).create(request.text("name"), step(request, "at"), true);
        }
        if (request.anyWhole("at").isPresent()) {
            throw invalidArgument("The parameter at needs create.");
        }
        return branches(request).switchTo(request.text("name"));
    }

    private static Result diff(Request request) {
        Branches branches = branches(request);
        String one = request.text("a");
        Optional<String> other = request.anyText("b");
        return request.anyText("sql")
                .map(query -> branches.diffRows(one, other, query))
                .orElseGet(() -> branches.diff(one, other));
    }

    private static void backup(Request request, Response response) throws IOException {
        String ending = request.text("format");
        try (Scratch scratch = new Scratch()) {
            Path file = scratch.file("backup." + ending);
            request.weft().backup(file).close();
            response.file(
                    file,
                    ending.equals("zip") ? Response.ZIP : SQLITE,
                    "weft-" + LocalDate.now(ZoneOffset.UTC),
                    ending);
        }
    }
}
