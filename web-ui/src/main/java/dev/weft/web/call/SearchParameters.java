package dev.weft.web.call;

import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.SearchRequest;
import dev.weft.mediator.Weft;
import java.util.List;
import java.util.stream.Stream;

/** Reads a search from a URL. A parameter that is blank counts as left out, as a form sends it. */
public final class SearchParameters {
    private SearchParameters() {}

    public static SearchRequest of(Call call) {
        return new SearchRequest(
                call.one("q").orElse(""),
                call.one("range"),
                several(call, "schema"),
                new DiscoveryFilter(several(call, "source"), call.one("type")),
                call.whole("limit").orElse(Weft.USUAL_MATCHES));
    }

    private static List<String> several(Call call, String name) {
        return call.all(name).stream()
                .flatMap(values -> Stream.of(values.split(",", -1)))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }
}
