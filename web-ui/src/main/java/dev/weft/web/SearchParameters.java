package dev.weft.web;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.SearchRequest;
import dev.weft.mediator.Weft;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a search from a URL. A parameter that is blank counts as left out, as a form sends it. */
final class SearchParameters {
    private SearchParameters() {}

    static SearchRequest of(Context context) {
        return new SearchRequest(
                one(context, "q").orElse(""),
                one(context, "range"),
                several(context, "schema"),
                new DiscoveryFilter(several(context, "source"), one(context, "type")),
                one(context, "limit").map(SearchParameters::limit).orElse(Weft.USUAL_MATCHES));
    }

    private static Optional<String> one(Context context, String name) {
        return Optional.ofNullable(context.queryParam(name)).filter(value -> !value.isBlank());
    }

    private static List<String> several(Context context, String name) {
        return context.queryParams(name).stream()
                .flatMap(values -> Stream.of(values.split(",", -1)))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    private static int limit(String typed) {
        try {
            return Integer.parseInt(typed);
        } catch (NumberFormatException e) {
            throw new WeftException(ErrorCode.INVALID_ARGUMENT, "The limit must be a whole number, such as 50.", e);
        }
    }
}
