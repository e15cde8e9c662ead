package dev.weft.web.page;

/** Text as all pages show it. */
public final class Texts {
    private Texts() {}

    /** Within so many characters, none of which is cut in two. */
    public static String shortened(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
    }
}
