package dev.weft.web.api;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static dev.weft.web.api.Endpoint.get;
import static dev.weft.web.api.Endpoint.post;
import static dev.weft.web.api.Kind.COUNT;
import static dev.weft.web.api.Kind.FLAG;
import static dev.weft.web.api.Kind.NUMBER;
import static dev.weft.web.api.Kind.TEXT;
import static dev.weft.web.api.Kind.TEXTS;

import com.google.common.primitives.Doubles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.PathOptions;
import dev.weft.mediator.Result;
import dev.weft.mediator.SearchRequest;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Finding tables, columns, links and paths. */
final class DiscoveryEndpoints {
    private static final Parameter SOURCE = TEXTS.of("source", "Only tables of these sources.");
    private static final Parameter TYPE = TEXT.of("type", "Only columns of this semantic type, such as email.");
    private static final Parameter LIMIT = COUNT.of("limit", "The most to give.");

    private interface Decision {
        Result save(Weft weft, String from, String to, Cancellation cancellation);
    }

    private DiscoveryEndpoints() {}

    static List<Endpoint> all() {
        return List.of(
                get("/search", "Find tables and columns by their names, comments, values and types.")
                        .with(
                                TEXT.of("q", "Any words."),
                                TEXT.of("range", "LO..HI: columns with numbers or dates in this range."),
                                TEXTS.of("schema", "Tables, or groups that join, with columns of these names."))
                        .with(SOURCE, TYPE, LIMIT.usually(UsualLimits.MATCHES))
                        .rows("json", DiscoveryEndpoints::search),
                get("/similar", "Find tables like a table, or columns like a column.")
                        .with(TEXT.of("table", "A table, or TABLE.column.").required())
                        .with(SOURCE, TYPE, LIMIT.usually(UsualLimits.MATCHES))
                        .rows(request -> request.weft()
                                .similar(
                                        request.text("table"),
                                        filter(request),
                                        request.whole("limit"),
                                        request.cancellation())),
                get("/redundant", "List tables that are copies, subsets or complements of others.")
                        .with(
                                TEXT.of("table", "Only the groups that it is in."),
                                SOURCE,
                                TYPE,
                                LIMIT.usually(UsualLimits.REDUNDANT_GROUPS))
                        .rows(request -> request.weft()
                                .redundant(
                                        request.anyText("table"),
                                        filter(request),
                                        request.whole("limit"),
                                        request.cancellation())),
                get("/extend", "Find columns that other tables could add to a table.")
                        .with(
                                TEXT.of("table", "The table.").required(),
                                SOURCE,
                                TYPE,
                                LIMIT.usually(UsualLimits.EXTENSIONS))
                        .rows(request -> request.weft()
                                .extend(
                                        request.text("table"),
                                        filter(request),
                                        request.whole("limit"),
                                        request.cancellation())),
                get("/links", "List the foreign keys and other links between tables.")
                        .with(
                                TEXT.of("table", "Only the links of this table, or of TABLE.column."),
                                TEXT.of("kind", "Only links of this kind, such as foreign-key."))
                        .rows(request -> request.weft().links(request.anyText("table"), request.anyText("kind"))),
                decision("/links/confirm", "Say that a link holds.", Weft::confirmLink),
                decision("/links/reject", "Say that a link is chance.", Weft::rejectLink),
                decision("/links/add", "Add a foreign key that was not found.", Weft::addLink),
                get("/paths", "Rank the ways to join some columns, by cleanliness, size and cost.")
                        .with(
                                TEXTS.of("column", "The columns, each as TABLE.column.")
                                        .required(),
                                LIMIT.usually(UsualLimits.PATHS),
                                NUMBER.of("budget", "Rank by the cleanliness that so many checks by a person buy."),
                                NUMBER.of("quality", "Rank by the cost of reaching this cleanliness, from 0 to 1."),
                                NUMBER.of("max_query_cost", "Leave out the paths that read and return more cells."),
                                TEXTS.of("weights", "Each NAME=WEIGHT, of cleanliness, size, cost and query_cost."),
                                FLAG.of("exact", "Run the paths in full, where they would be estimated."))
                        .rows(DiscoveryEndpoints::paths));
    }

    private static DiscoveryFilter filter(Request request) {
        return new DiscoveryFilter(request.names("source"), request.anyText("type"));
    }

    private static Result search(Request request) {
        SearchRequest search = new SearchRequest(
                request.anyText("q").orElse(""),
                request.anyText("range"),
                request.names("schema"),
                filter(request),
                request.whole("limit"));
        if (search.isEmpty()) {
            throw invalidArgument("Give the words to search for, as in ?q=customer, or a range, a schema or a type.");
        }
        return request.weft().search(search);
    }

    private static Endpoint decision(String path, String summary, Decision decision) {
        return post(path, summary)
                .with(
                        TEXT.of("from", "The referring column, or several as TABLE.a,b.")
                                .required(),
                        TEXT.of("to", "The key, in the same form.").required())
                .notes(request -> decision.save(
                        request.weft(), request.text("from"), request.text("to"), request.cancellation()));
    }

    private static Result paths(Request request) {
        Map<String, Double> weights = new LinkedHashMap<>();
        Request.pairs("weights", request.names("weights"))
                .forEach((name, weight) -> weights.put(
                        name,
                        Optional.ofNullable(Doubles.tryParse(weight))
                                .orElseThrow(() ->
                                        invalidArgument("The parameter weights needs a number for " + name + "."))));
        PathOptions options = new PathOptions(
                request.whole("limit"),
                number(request, "budget"),
                number(request, "quality"),
                number(request, "max_query_cost"),
                weights,
                request.flag("exact"));
        return request.weft().paths(request.texts("column"), options, request.cancellation());
    }

    private static OptionalDouble number(Request request, String name) {
        return request.anyNumber(name).map(OptionalDouble::of).orElse(OptionalDouble.empty());
    }
}
