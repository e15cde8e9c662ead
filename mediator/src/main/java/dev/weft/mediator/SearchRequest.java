package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.index.Range;
import dev.weft.mediator.history.Activity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a search asks for, as the user typed it: words, a range or both; or a schema; or only a type. A request whose
 * parts do not fit together cannot be made.
 *
 * @param words any text
 * @param range {@code LO..HI}, of numbers or dates
 * @param schema the names of the columns to find in one table, or in tables that join. Commas part names too.
 * @param limit the most matches to give; for a schema, the most groups
 */
public record SearchRequest(
        String words, Optional<String> range, List<String> schema, DiscoveryFilter filter, int limit) {
    private static final int MOST_NAMES = 32;

    public SearchRequest {
        range.ifPresent(Range::parse);
        boolean isSchema = !schema.isEmpty();
        schema = schema.stream()
                .flatMap(names -> Stream.of(names.split(",", -1)))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (isSchema && (schema.isEmpty() || schema.size() > MOST_NAMES)) {
            throw invalidArgument("A schema is from 1 to " + MOST_NAMES + " names with commas between them.");
        }
        if (isSchema && (!words.isBlank() || range.isPresent())) {
            throw invalidArgument(
                    "A schema does not go with words or a range. Put names that have spaces in quotes, as in"
                            + " --schema \"customer name,city\".");
        }
    }

    /** A search for words alone. */
    public static SearchRequest of(String words, DiscoveryFilter filter, int limit) {
        return new SearchRequest(words, Optional.empty(), List.of(), filter, limit);
    }

    /** Whether nothing is asked for. */
    public boolean isEmpty() {
        return words.isBlank()
                && range.isEmpty()
                && schema.isEmpty()
                && filter.type().isEmpty();
    }

    Activity activity() {
        return filter.activity("search", words.isEmpty() ? List.of() : List.of(words), limit)
                .withAny("range", range)
                .withAll("schema", schema);
    }
}
