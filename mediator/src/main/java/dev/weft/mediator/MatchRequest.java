package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.sql.Dialect;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A learned match to create. Names are as a person types them outside SQL, where quotes are allowed but never needed.
 *
 * @param tables one table or view to find duplicates in, or two to link
 * @param cardinality such as {@code one-to-one}; worked out if empty
 * @param compared each a column of both tables, or {@code left=right}
 * @param keys for each table in turn, the columns that give a row its id, as {@code a,b}; one entry serves both
 */
public record MatchRequest(
        String name,
        List<String> tables,
        Optional<String> cardinality,
        List<String> compared,
        List<String> ignored,
        List<String> keys,
        Optional<Integer> budget,
        Optional<Integer> seed,
        boolean replaces) {
    public static final List<String> CARDINALITIES =
            List.of("one-to-one", "one-to-many", "many-to-one", "many-to-many");

    public MatchRequest {
        if (name.isBlank()) {
            throw invalidArgument("Give the match a name.");
        }
        if (tables.isEmpty() || tables.size() > 2 || keys.size() > tables.size()) {
            throw invalidArgument(
                    "A match is on one table or two, with at most one key for each. Put commas between the columns of a key.");
        }
        if (cardinality.filter(typed -> !CARDINALITIES.contains(typed)).isPresent()) {
            throw invalidArgument("The cardinality must be one of " + String.join(", ", CARDINALITIES) + ".");
        }
        if (budget.orElse(0) < 0 || seed.orElse(0) < 0) {
            throw invalidArgument("A budget or a seed cannot be below 0.");
        }
    }

    /** A match that leaves everything to Weft. */
    public static MatchRequest of(String name, String... tables) {
        return new MatchRequest(
                name,
                List.of(tables),
                Optional.empty(),
                List.of(),
                List.of(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                false);
    }

    String statement(Catalog catalog) {
        String inputs = IntStream.range(0, tables.size())
                .mapToObj(at -> relation(tables.get(at), catalog)
                        + (keys.isEmpty()
                                ? ""
                                : clause(
                                        "KEY",
                                        Stream.of(keys.get(at % keys.size()).split(",", -1))
                                                .map(MatchRequest::column))))
                .collect(Collectors.joining(", "));
        return "CREATE " + (replaces ? "OR REPLACE " : "") + "MATCH " + SqlNames.identifier(name) + " ON " + inputs
                + " LEARN"
                + cardinality
                        .map(typed -> " " + typed.replace('-', ' ').toUpperCase(Locale.ROOT))
                        .orElse("")
                + clause("COMPARE", compared.stream().map(MatchRequest::correspondence))
                + clause("IGNORE", ignored.stream().map(MatchRequest::column))
                + budget.map(number -> " BUDGET " + number).orElse("")
                + seed.map(number -> " SEED " + number).orElse("");
    }

    private static String relation(String typed, Catalog catalog) {
        return catalog.definedTable(typed).orElseGet(() -> SqlNames.table(catalog.resolveTable(typed)));
    }

    private static String clause(String word, Stream<String> items) {
        String list = items.collect(Collectors.joining(", "));
        return list.isEmpty() ? "" : " " + word + " (" + list + ")";
    }

    /** A sign within quotes is a part of a name. */
    private static String correspondence(String typed) {
        return Stream.of(typed.split("=(?=(?:[^\"]*+\"[^\"]*+\")*+[^\"]*+$)", 2))
                .map(MatchRequest::column)
                .collect(Collectors.joining(" = "));
    }

    private static String column(String typed) {
        return Name.split(typed.strip()).stream()
                .map(part -> part.quoted() ? Dialect.quote(part.text()) : SqlNames.identifier(part.text()))
                .collect(Collectors.joining("."));
    }
}
