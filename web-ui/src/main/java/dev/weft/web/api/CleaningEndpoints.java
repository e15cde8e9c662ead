package dev.weft.web.api;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static dev.weft.web.api.Endpoint.get;
import static dev.weft.web.api.Endpoint.post;
import static dev.weft.web.api.Kind.CELL;
import static dev.weft.web.api.Kind.COUNT;
import static dev.weft.web.api.Kind.FLAG;
import static dev.weft.web.api.Kind.NUMBER;
import static dev.weft.web.api.Kind.TEXT;

import dev.weft.mediator.Result;
import java.util.List;

/** Suspect cells, corrections, rules and reviews. */
final class CleaningEndpoints {
    private static final Parameter TABLE = TEXT.of("table", "The table.").required();
    private static final Parameter ANY_TABLE = TEXT.of("table", "Only what is about this table.");

    private CleaningEndpoints() {}

    static List<Endpoint> all() {
        return List.of(
                get("/errors", "List the cells of a table that are more likely wrong than right.")
                        .with(TABLE, COUNT.of("limit", "Only so many of the likeliest errors."))
                        .rows(request -> request.weft()
                                .errors(
                                        request.text("table"),
                                        request.anyWhole("limit").orElse(Integer.MAX_VALUE),
                                        request.cancellation())),
                post("/correct", "Mend one cell. The source stays as it is.")
                        .with(
                                TABLE,
                                TEXT.of("row", "The row's key, as /api/errors gives it.")
                                        .required(),
                                TEXT.of("column", "The column's name.").required(),
                                CELL.of("value", "The right value as text, or null for none.")
                                        .required())
                        .notes(CleaningEndpoints::correct),
                get("/corrections", "List the answers on cells, and whether each still applies.")
                        .with(ANY_TABLE)
                        .rows(request -> request.weft().corrections(request.anyText("table"), request.cancellation())),
                get("/check", "Say which links, rules, views, corrections and labels still fit the sources.")
                        .with(ANY_TABLE)
                        .rows(request -> request.weft().check(request.anyText("table"), request.cancellation())),
                get("/rules", "List the rules in force, or what breaks them.")
                        .with(ANY_TABLE, FLAG.of("violations", "List the cells that break the rules."))
                        .rows(request -> request.flag("violations")
                                ? request.weft().violations(request.anyText("table"), request.cancellation())
                                : request.weft().rules(request.anyText("table"), request.cancellation())),
                get("/rules/suggest", "Propose rules that a table nearly keeps, ready to run.")
                        .with(TABLE)
                        .rows(request -> request.weft().suggestRules(request.text("table"), request.cancellation())),
                get("/review/ask", "Make a worksheet of the source cells that matter most to a query.")
                        .with(
                                TEXT.of("query", "SQL, or the name of a table or view.")
                                        .required(),
                                NUMBER.of("budget", "How much to spend. A check usually costs 1.")
                                        .required())
                        .rows(CleaningEndpoints::ask),
                Worksheets.taking(
                        post("/review/answer", "Save the answers of a worksheet of cells, all or none."),
                        (request, file) -> request.weft().reviewAnswer(file, request.cancellation())));
    }

    private static Result correct(Request request) {
        return request.weft()
                .correct(
                        request.text("table"),
                        request.text("row"),
                        request.text("column"),
                        request.anyText("value").orElse(null),
                        request.cancellation());
    }

    private static Result ask(Request request) {
        double budget = request.anyNumber("budget")
                .filter(given -> given > 0)
                .orElseThrow(() -> invalidArgument("The parameter budget must be a number above 0."));
        return request.weft().reviewAsk(request.text("query"), budget, request.cancellation());
    }
}
