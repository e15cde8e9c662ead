package dev.weft.web.page.paths;

import dev.weft.mediator.Result;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.Urls;
import java.util.List;

/** What the box on the paths page offers: the matches of some words, or all columns of one table. */
public record FoundColumns(PathsPage page, String words, List<Offer> offers) {
    private static final int MOST_MATCHES = 12;

    /** A column, or with none a table whose columns can be listed. */
    public record Offer(String table, String column, String why) {
        public String name() {
            return table + "." + column;
        }
    }

    static FoundColumns of(Call call, PathsPage page) {
        String words = call.one("q").orElse("");
        return new FoundColumns(
                page,
                words,
                call.one("table")
                        .map(table -> columnsOf(table, call.weft().describe(table, call.cancellation())))
                        .orElseGet(() -> words.isEmpty()
                                ? List.of()
                                : matches(call.weft().search(words, MOST_MATCHES))));
    }

    private static List<Offer> columnsOf(String table, Result described) {
        return Listing.of(described).rows().stream()
                .map(row -> new Offer(table, row.text("column"), row.text("type")))
                .toList();
    }

    private static List<Offer> matches(Result found) {
        return Listing.of(found).rows().stream()
                .map(row -> new Offer(row.text("table"), row.text("column"), row.text("why")))
                .toList();
    }

    public String columnsUrl(Offer offer) {
        return Urls.of("/paths/find", "column", page.columns(), "table", offer.table());
    }
}
