package dev.weft.adapters.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** The "did you mean" of a message about an unknown name. */
public final class Suggestion {
    private Suggestion() {}

    /** Returns {@code " Did you mean x?"} for the known name that is nearest, or "" if none is near. */
    public static String didYouMean(String typed, Collection<String> known) {
        int allowed = Math.max(1, lastPart(typed).length() / 3);
        return known.stream()
                .filter(name -> distance(lastPart(typed), lastPart(name)) <= allowed)
                .min(Comparator.<String>comparingInt(name -> distance(lastPart(typed), lastPart(name)))
                        .thenComparingInt(name -> distance(typed, name))
                        .thenComparing(Comparator.naturalOrder()))
                .map(name -> " Did you mean " + name + "?")
                .orElse("");
    }

    private static String lastPart(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static int distance(String left, String right) {
        return new DamerauLevenshteinDistance().apply(left.toLowerCase(Locale.ROOT), right.toLowerCase(Locale.ROOT));
    }
}
