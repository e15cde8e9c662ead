package dev.weft.web.page.search;

import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Weft;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.Routes;
import dev.weft.web.page.View;
import java.util.ArrayList;
import java.util.List;

/**
 * What the search page shows.
 *
 * @param hits best first
 * @param problem why the search failed, or ""
 */
public record SearchPage(String words, List<Hit> hits, List<String> notes, String problem) {
    /** A column, or with no pieces for it a whole table. */
    public record Hit(List<Piece> table, List<Piece> column, double score, List<Piece> why) {}

    /** A part of a text, which the search matched or did not. */
    public record Piece(String text, boolean isMatch) {}

    public static void route(Routes routes) {
        routes.get("/", call -> {
            SearchPage page = of(call);
            return new View.Page(page.words.isEmpty() ? "Search" : page.words, "/", "search/page.jte", page);
        });
    }

    private static SearchPage of(Call call) {
        String words = call.one("q").orElse("");
        if (words.isEmpty()) {
            return new SearchPage("", List.of(), List.of(), "");
        }
        try {
            Listing found = Listing.of(call.weft().search(words, Weft.USUAL_MATCHES));
            List<Hit> hits = found.rows().stream()
                    .map(row -> new Hit(
                            pieces(row, "table"), pieces(row, "column"), row.number("score"), pieces(row, "why")))
                    .toList();
            return new SearchPage(words, hits, found.notes(), "");
        } catch (WeftException e) {
            return new SearchPage(words, List.of(), List.of(), e.getMessage());
        }
    }

    private static List<Piece> pieces(Listing.Row row, String field) {
        String text = row.text(field);
        List<Piece> pieces = new ArrayList<>();
        int done = 0;
        for (Highlight highlight : row.highlights()) {
            if (highlight.field().equals(field)) {
                pieces.add(new Piece(text.substring(done, highlight.start()), false));
                pieces.add(new Piece(text.substring(highlight.start(), highlight.end()), true));
                done = highlight.end();
            }
        }
        if (done < text.length()) {
            pieces.add(new Piece(text.substring(done), false));
        }
        return pieces;
    }

    /** A hit's score as a percentage of the best one. */
    public long strength(Hit hit) {
        return Math.round(100 * hit.score() / hits.get(0).score());
    }
}
