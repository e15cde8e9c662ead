package dev.weft.web.page.rules;

import dev.weft.mediator.Declared;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import dev.weft.web.page.curation.Paging;
import java.util.List;
import java.util.Optional;

/** The page on rules, and its parts. */
public final class RulePages {
    private static final int CELLS_A_PAGE = 25;

    /**
     * What is in force on one table, or on all.
     *
     * @param table "" for all
     * @param others the maps, matches and fusions
     */
    public record InForce(String table, List<Listing.Row> rules, List<Listing.Row> others, boolean mayWrite) {}

    /** The rules that are proposed for a table. */
    public record Suggested(String table, Listing rules, boolean mayWrite) {}

    /** A page of the cells that break a rule, and the URL of them all. */
    public record Violations(List<Listing.Row> cells, Paging paging, String url) {
        public long total() {
            return cells.isEmpty() ? 0 : (long) cells.get(0).number("total");
        }
    }

    private RulePages() {}

    public static void route(Routes routes) {
        routes.get("/rules", RulePages::page);
        routes.get("/rules/suggested", RulePages::suggested);
        routes.get("/rules/violations", RulePages::violations);
        routes.post("/rules/accept", RulePages::accept);
        routes.post("/rules/drop", RulePages::drop);
    }

    private static View page(Call call) {
        Optional<String> table = call.one("table").map(String::strip);
        List<Listing.Row> rules =
                Listing.whole(call.weft().rules(table, call.cancellation())).rows();
        List<Listing.Row> others = Listing.whole(call.weft().declarations()).rows().stream()
                .filter(row -> table.isEmpty() && !row.text("kind").equals("rule"))
                .toList();
        return new View.Page(
                table.map(name -> "Rules on " + name).orElse("Rules"),
                "/rules",
                "rules/page.jte",
                new InForce(table.orElse(""), rules, others, call.caller().mayWrite()));
    }

    private static View suggested(Call call) {
        String table = call.required("table");
        Listing rules = Listing.of(call.weft().suggestRules(table, call.cancellation()));
        return new View.Part(
                "rules/suggested.jte", new Suggested(table, rules, call.caller().mayWrite()));
    }

    /** Of a rule in force, by its name, or of a statement that was not run. */
    private static View violations(Call call) {
        Paging paging = Paging.of(call, CELLS_A_PAGE);
        Declared declared = call.weft().declared(call.cancellation());
        String by = call.one("sql").isPresent() ? "sql" : "rule";
        String rule = call.required(by);
        Listing cells = Listing.of(
                by.equals("sql")
                        ? declared.violationsIf(rule, paging.skipped(), paging.size())
                        : declared.violations(rule, paging.skipped(), paging.size()));
        return new View.Part(
                "rules/violations.jte", new Violations(cells.rows(), paging, Urls.of("/rules/violations", by, rule)));
    }

    private static View accept(Call call) {
        return JobPages.startStatement(
                call, "Add a rule on " + call.required("table"), back(call), call.required("sql"));
    }

    private static View drop(Call call) {
        return View.Redirect.after(call.weft().declared(call.cancellation()).drop(call.required("name")), back(call));
    }

    private static String back(Call call) {
        return call.one("table").map(Urls::rules).orElse("/rules");
    }
}
