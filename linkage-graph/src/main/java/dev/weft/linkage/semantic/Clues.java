package dev.weft.linkage.semantic;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What is known of a column besides that its values fit a type.
 *
 * @param words those of its name, in lower case and singular
 * @param sample the values of some rows, drawn at random
 */
public record Clues(List<String> words, List<String> sample) {
    /** A {@code zip_id} or a {@code phone_count} is about zips or phones, and holds none. */
    private static final Set<String> ABOUT = Set.of("id", "key", "count", "total", "size", "type", "length");

    /** Whether the name says that the column holds one of these things. */
    boolean isNamed(String... things) {
        return Stream.of(things).anyMatch(words::contains) && !ABOUT.contains(words.get(words.size() - 1));
    }

    /** The share of rows whose value passes a test. */
    double share(Predicate<String> test) {
        return (double) sample.stream().filter(test).count() / sample.size();
    }

    /** The number of different results of a function of the values. */
    long spread(UnaryOperator<String> part) {
        return sample.stream().map(part).distinct().count();
    }
}
