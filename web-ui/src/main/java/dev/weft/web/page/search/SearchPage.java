package dev.weft.web.page.search;

import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Inventory;
import dev.weft.mediator.SourceOutline;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.Figures;
import dev.weft.web.page.Htmx;
import dev.weft.web.page.Routes;
import dev.weft.web.page.View;
import java.util.List;

/**
 * What the search page shows.
 *
 * @param types the semantic types to choose from
 * @param hits best first, and beyond the query's limit if there are more
 * @param problem why the search failed, or ""
 */
public record SearchPage(
        Query query,
        List<SourceOutline> sources,
        List<String> types,
        List<ShownHit> hits,
        String problem,
        boolean mayWrite) {
    public static void route(Routes routes) {
        routes.get("/", call -> {
            Query query = Query.of(call);
            Htmx.showUrl(call.context(), query.url());
            return new View.Page(
                    query.words().isEmpty() ? "Search" : query.words(), "/", "search/page.jte", of(call, query));
        });
        routes.get(
                "/overview",
                call -> new View.Part(
                        "search/overview.jte", Overview.of(call.weft().inventory())));
    }

    private static SearchPage of(Call call, Query query) {
        Inventory inventory = call.weft().inventory();
        List<SourceOutline> sources = inventory.sources();
        List<String> types = sources.isEmpty() ? List.of() : inventory.semanticTypes();
        boolean mayWrite = call.caller().mayWrite();
        SearchPage blank = new SearchPage(query, sources, types, List.of(), "", mayWrite);
        if (query.isEmpty() || !blank.isSearchable()) {
            return blank;
        }
        try {
            Listing found = Listing.whole(call.weft().search(query.request()));
            return new SearchPage(
                    query,
                    sources,
                    types,
                    found.rows().stream().map(ShownHit::new).toList(),
                    "",
                    mayWrite);
        } catch (WeftException e) {
            return new SearchPage(query, sources, types, List.of(), e.getMessage(), mayWrite);
        }
    }

    public boolean isSearchable() {
        return sources.stream().anyMatch(SourceOutline::isProfiled);
    }

    /** The sources that a search leaves out. */
    public List<String> unprofiled() {
        return sources.stream()
                .filter(source -> !source.isProfiled())
                .map(SourceOutline::name)
                .toList();
    }

    public List<ShownHit> shownHits() {
        return hits.stream().limit(query.limit()).toList();
    }

    public List<Group> shownGroups() {
        return Group.of(hits).stream().limit(query.limit()).toList();
    }

    private int found() {
        return query.isSchema() ? Group.of(hits).size() : hits.size();
    }

    public boolean hasMore() {
        return found() > query.limit();
    }

    /** How many hits or groups are shown, in words. */
    public String tally() {
        int shown = Math.min(found(), query.limit());
        String count = Figures.count(shown, query.isSchema() ? "choice" : "match");
        return hasMore() ? "The best " + count : count + (shown == 1 ? "" : ", best first");
    }

    /** A hit's score as a percentage of the best one. */
    public long strength(ShownHit hit) {
        return Math.round(100 * hit.row().number("score") / hits.get(0).row().number("score"));
    }
}
