package dev.weft.mediator.output;

import com.google.common.base.CharMatcher;
import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How text behaves in a terminal. */
public final class TerminalText {
    private static final CharMatcher PRINTABLE_ASCII = CharMatcher.inRange(' ', '~');

    /** Control characters, line separators, and the marks that reverse the direction of what follows. */
    private static final Pattern ACTIVE = Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

    private static final Pattern GRAPHEME = Pattern.compile("\\X");
    private static final int EMOJI_SELECTOR = 0xFE0F;

    private static final String BOLD_RED = "\033[1;31m";
    private static final String PLAIN = "\033[0m";

    private TerminalText() {}

    /** The text, made harmless, in the colour that grep gives to a match. */
    static String highlighted(String text) {
        return BOLD_RED + harmless(text) + PLAIN;
    }

    /** The text with an escape such as {@code \n} for each character that a terminal would act on. */
    public static String harmless(String text) {
        if (PRINTABLE_ASCII.matchesAllOf(text)) {
            return text;
        }
        return ACTIVE.matcher(text)
                .replaceAll(
                        match -> Matcher.quoteReplacement(escape(match.group().charAt(0))));
    }

    private static String escape(char character) {
        return switch (character) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u" + HexFormat.of().toHexDigits(character);
        };
    }

    /** The number of cells that harmless or highlighted text fills. */
    static int width(String text) {
        if (PRINTABLE_ASCII.matchesAllOf(text)) {
            return text.length();
        }
        return GRAPHEME.matcher(text.replace(BOLD_RED, "").replace(PLAIN, ""))
                .results()
                .mapToInt(grapheme -> graphemeWidth(grapheme.group()))
                .sum();
    }

    private static int graphemeWidth(String grapheme) {
        int first = grapheme.codePointAt(0);
        int type = Character.getType(first);
        if (type == Character.FORMAT || type == Character.NON_SPACING_MARK) {
            return 0;
        }
        int width = UCharacter.getIntPropertyValue(first, UProperty.EAST_ASIAN_WIDTH);
        boolean wide = width == UCharacter.EastAsianWidth.WIDE
                || width == UCharacter.EastAsianWidth.FULLWIDTH
                || UCharacter.hasBinaryProperty(first, UProperty.EMOJI_PRESENTATION)
                || grapheme.indexOf(EMOJI_SELECTOR) >= 0;
        return wide ? 2 : 1;
    }
}
