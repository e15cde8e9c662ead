package dev.weft.linkage.similar;

import java.util.Locale;

/** Writes numbers in the reasons for links. */
final class Counts {
    private Counts() {}

    static String of(long count) {
        return count < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count);
    }

    static String of(long count, String noun) {
        return of(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
