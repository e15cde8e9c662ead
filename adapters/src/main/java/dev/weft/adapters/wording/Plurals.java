package dev.weft.adapters.wording;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Numbers of things in a sentence. */
public final class Plurals {
    private static final int FEW = 3;

    private Plurals() {}

    /** As in {@code 1 row} and {@code 1200 rows}. */
    public static String count(long count, String thing) {
        return count + " " + noun(count, thing);
    }

    /** As in {@code 1 row} and {@code 1,200 rows}. */
    public static String grouped(long count, String thing) {
        return grouped(count) + " " + noun(count, thing);
    }

    /** As in {@code 1,200}. */
    public static String grouped(long count) {
        return count < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count);
    }

    /** The first few things, and how many more there are. */
    public static String some(List<?> things) {
        return some(things, FEW);
    }

    /** The same, naming so many at most. */
    public static String some(List<?> things, int most) {
        return things.stream().limit(most).map(String::valueOf).collect(Collectors.joining(", "))
                + (things.size() > most ? " and " + (things.size() - most) + " more" : "");
    }

    private static String noun(long count, String thing) {
        if (count == 1) {
            return thing;
        }
        return thing.endsWith("ty")
                ? thing.substring(0, thing.length() - 1) + "ies"
                : thing + (thing.endsWith("ch") ? "es" : "s");
    }
}
