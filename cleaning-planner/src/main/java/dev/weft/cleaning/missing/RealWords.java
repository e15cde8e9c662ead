package dev.weft.cleaning.missing;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells by a column's other values where a word for "missing" is a value like them. */
final class RealWords {
    /** All that {@link #among} can give. */
    static final Set<String> POSSIBLE = Set.of(
            "NA", "na", "Na", "Nan", "Nil", "Null", "none", "None", "NONE", "nil", "NIL", "missing", "Missing",
            "MISSING", "-", "--", "?", "empty", "Empty", "EMPTY");

    private static final double MOST = 0.75;
    private static final int MOST_CATEGORIES = 12;
    private static final int REPEATS = 3;

    /** Among these NA is Namibia or North America. */
    private static final Set<String> PLACES = Stream.concat(
                    Stream.of(Locale.getISOCountries()),
                    Stream.of(
                            "UK", "EU", "OC", "AN", "AP", "EMEA", "APAC", "APJ", "ANZ", "MEA", "LATAM", "ASIA", "ROW"))
            .collect(Collectors.toSet());

    /** A scale or a list of states that has one of these is likely to start at "none". */
    private static final Set<String> DEGREES = Set.of(
            "low",
            "medium",
            "high",
            "mild",
            "moderate",
            "severe",
            "minor",
            "major",
            "light",
            "heavy",
            "some",
            "few",
            "many",
            "all",
            "partial",
            "full",
            "basic",
            "weak",
            "strong",
            "daily",
            "weekly",
            "monthly",
            "read",
            "write");

    private static final Set<String> WHEREABOUTS =
            Set.of("found", "lost", "present", "damaged", "stolen", "returned", "delivered", "in stock");
    private static final Predicate<String> ELEMENT = matching("\\p{Lu}\\p{Ll}?");
    private static final Predicate<String> NAME = matching("\\p{Lu}\\p{Ll}[\\pL'’-]*");
    private static final Predicate<String> SIGN = matching("[\\p{Punct}±]{1,3}");

    private static final Map<String, Predicate<String>> NONE_LIKE = Map.of(
            "none", matching("\\p{Ll}[\\p{Ll} _-]+"),
            "None", matching("\\p{Lu}\\p{Ll}[\\pL -]*"),
            "NONE", matching("\\p{Lu}[\\p{Lu} _-]{2,}"));

    private RealWords() {}

    /** The values are stripped, none of them is a word for "missing", and they come with their repeats. */
    static Set<String> among(List<String> values) {
        Set<String> distinct = new HashSet<>(values);
        Set<String> real = new HashSet<>();
        if (mostly(distinct, PLACES::contains)) {
            real.add("NA");
        } else if (mostly(distinct, value -> PLACES.contains(value.toUpperCase(Locale.ROOT)))) {
            real.addAll(List.of("NA", "Na", "na"));
        }
        if (mostly(distinct, ELEMENT) && distinct.stream().anyMatch(value -> value.length() == 2)) {
            real.add("Na");
        }
        if (mostly(distinct, NAME)) {
            real.addAll(List.of("Na", "Nan", "Nil", "Null"));
        }
        if (mostly(distinct, SIGN)) {
            real.addAll(List.of("-", "--", "?"));
        }
        if (isCategoryOf(distinct, DEGREES)) {
            real.addAll(List.of("none", "None", "NONE", "nil", "Nil", "NIL"));
        }
        if (distinct.size() <= MOST_CATEGORIES && values.size() >= REPEATS * distinct.size()) {
            // Among a few categories "none" is one more, unless it is spelt unlike them, as Python prints it.
            NONE_LIKE.forEach((word, style) -> {
                if (mostly(distinct, style)) {
                    real.add(word);
                }
            });
        }
        if (isCategoryOf(distinct, Set.of("full", "partial", "loaded", "occupied"))) {
            real.addAll(List.of("empty", "Empty", "EMPTY"));
        }
        if (isCategoryOf(distinct, WHEREABOUTS)) {
            real.addAll(List.of("missing", "Missing", "MISSING"));
        }
        return Set.copyOf(real);
    }

    private static boolean isCategoryOf(Set<String> values, Set<String> kind) {
        return values.size() <= MOST_CATEGORIES
                && values.stream().anyMatch(value -> kind.contains(value.toLowerCase(Locale.ROOT)));
    }

    private static boolean mostly(Set<String> values, Predicate<String> test) {
        return !values.isEmpty() && values.stream().filter(test).count() >= MOST * values.size();
    }

    private static Predicate<String> matching(String pattern) {
        return Pattern.compile(pattern).asMatchPredicate();
    }
}
