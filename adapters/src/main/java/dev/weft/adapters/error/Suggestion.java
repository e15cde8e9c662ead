package dev.weft.adapters.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.apache.commons.text.similarity.SimilarityInput;

/** The "did you mean" of a message about an unknown name. */
public final class Suggestion {
    private static final int SHORTEST_PART = 3;
    private static final int MOST_NAMES = 3;

    private Suggestion() {}

    /** Returns {@code " Did you mean x?"} for the known name that is nearest, else for those that hold the typed one, else "". */
    public static String didYouMean(String typed, Collection<String> known) {
        int allowed = Math.max(1, lastPart(typed).length() / 3);
        return known.stream()
                .filter(name -> distance(lastPart(typed), lastPart(name)) <= allowed)
                .min(Comparator.<String>comparingInt(name -> distance(lastPart(typed), lastPart(name)))
                        .thenComparingInt(name -> distance(typed, name))
                        .thenComparing(Comparator.naturalOrder()))
                .or(() -> holding(lastPart(typed), known))
                .map(name -> " Did you mean " + name + "?")
                .orElse("");
    }

    /** Someone who types {@code name} may mean {@code FirstName} or {@code last_name}. */
    private static Optional<String> holding(String typed, Collection<String> known) {
        String part = typed.toLowerCase(Locale.ROOT);
        return known.stream()
                .filter(name -> part.length() >= SHORTEST_PART
                        && lastPart(name).toLowerCase(Locale.ROOT).contains(part))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .limit(MOST_NAMES)
                .reduce((left, right) -> left + " or " + right);
    }

    private static String lastPart(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static int distance(String left, String right) {
        return new DamerauLevenshteinDistance().apply(letters(left), letters(right));
    }

    /** Interned, because this distance of commons-text compares with {@code ==}, which boxes pass only within ASCII. */
    private static SimilarityInput<String> letters(String name) {
        List<String> letters = name.toLowerCase(Locale.ROOT)
                .codePoints()
                .mapToObj(letter -> Character.toString(letter).intern())
                .toList();
        return new SimilarityInput<>() {
            @Override
            public String at(int index) {
                return letters.get(index);
            }

            @Override
            public int length() {
                return letters.size();
            }
        };
    }
}
