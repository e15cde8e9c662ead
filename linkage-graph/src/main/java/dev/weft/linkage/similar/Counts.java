package dev.weft.linkage.similar;

import java.util.List;
import java.util.Locale;

/** Writes numbers in the reasons for links. */
final class Counts {
    private static final int NAMED = 3;

    private Counts() {}

    /** The first few names, and how many more there are. */
    static String some(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(NAMED, names.size())))
                + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "");
    }

    static String of(long count) {
        return count < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count);
    }

    static String of(long count, String noun) {
        return of(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
