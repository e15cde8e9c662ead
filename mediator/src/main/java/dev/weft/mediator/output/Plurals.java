package dev.weft.mediator.output;

/** Numbers of things in a sentence. */
public final class Plurals {
    private Plurals() {}

    public static String count(long count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }
}
