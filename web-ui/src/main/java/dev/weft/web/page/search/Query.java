package dev.weft.web.page.search;

import static dev.weft.web.page.Urls.ifGiven;

import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.SearchRequest;
import dev.weft.mediator.UsualLimits;
import dev.weft.web.call.Call;
import dev.weft.web.page.Urls;
import java.util.List;
import java.util.Optional;

/**
 * What the search form holds. A field that is left out is "".
 *
 * @param isSchema whether the words are the names of columns, with commas between them
 * @param limit how many hits, or groups of tables, are shown
 */
public record Query(String words, boolean isSchema, String source, String type, String from, String to, int limit) {
    private static final int MOST_SHOWN = 640;

    static Query of(Call call) {
        return new Query(
                call.one("q").orElse(""),
                call.one("mode").equals(Optional.of("schema")),
                call.one("source").orElse(""),
                call.one("type").orElse(""),
                call.one("from").orElse("").strip(),
                call.one("to").orElse("").strip(),
                Math.max(1, Math.min(MOST_SHOWN, call.whole("limit").orElse(UsualLimits.MATCHES))));
    }

    public boolean isEmpty() {
        return words.isEmpty() && (isSchema || (type.isEmpty() && range().isEmpty()));
    }

    public boolean isFiltered() {
        return !source.isEmpty() || !type.isEmpty() || range().isPresent();
    }

    private Optional<String> range() {
        return isSchema || (from + to).isEmpty() ? Optional.empty() : Optional.of(from + ".." + to);
    }

    /** It asks for one more than is shown, which tells whether there are more. */
    SearchRequest request() {
        return new SearchRequest(
                isSchema ? "" : words,
                range(),
                isSchema ? List.of(words) : List.of(),
                new DiscoveryFilter(ifGiven(source), ifGiven(type).stream().findFirst()),
                limit + 1);
    }

    public Query unfiltered() {
        return new Query(words, isSchema, "", "", "", "", UsualLimits.MATCHES);
    }

    /** The same with more hits, unless a page can take no more. */
    public Optional<Query> longer() {
        return Optional.of(new Query(words, isSchema, source, type, from, to, 2 * limit))
                .filter(unused -> limit < MOST_SHOWN);
    }

    public String url() {
        return Urls.of(
                "/",
                "q",
                ifGiven(words),
                "mode",
                ifGiven(isSchema ? "schema" : ""),
                "source",
                ifGiven(source),
                "type",
                ifGiven(type),
                "from",
                ifGiven(from),
                "to",
                ifGiven(to),
                "limit",
                limit == UsualLimits.MATCHES ? List.of() : limit);
    }
}
