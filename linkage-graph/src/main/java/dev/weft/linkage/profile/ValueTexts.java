package dev.weft.linkage.profile;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Reads a value as text: its order, its shape and its words. */
final class ValueTexts {
    private static final int LONGEST_PATTERN = 40;
    private static final int SHORTEST_WORD = 3;
    private static final Set<String> EMPTY_WORDS = Set.of(
            "about", "after", "all", "also", "and", "any", "are", "been", "but", "can", "for", "from", "had", "has",
            "have", "her", "his", "into", "its", "not", "our", "she", "than", "that", "the", "their", "them", "then",
            "there", "these", "they", "this", "was", "were", "what", "when", "which", "who", "will", "with", "would",
            "you", "your");

    private ValueTexts() {}

    /** The order of code points, which is that of Weft's SQL. */
    static int compare(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int at = 0; at < shared; at++) {
            if (left.charAt(at) != right.charAt(at)) {
                return left.codePointAt(at) - right.codePointAt(at);
            }
        }
        return left.length() - right.length();
    }

    /** At most this many code points. */
    static String start(String value, int length) {
        return value.length() <= length || value.codePointCount(0, value.length()) <= length
                ? value
                : value.substring(0, value.offsetByCodePoints(0, length));
    }

    /** {@code Rome-042} gives {@code Aa-999}. */
    static String pattern(String value) {
        StringBuilder shape = new StringBuilder();
        int last = -1;
        for (int at = 0; at < value.length(); ) {
            int letter = value.codePointAt(at);
            at += Character.charCount(letter);
            int sign = sign(letter, last);
            if (sign != last || (sign != 'A' && sign != 'a')) {
                if (shape.length() >= LONGEST_PATTERN) {
                    return shape.append('…').toString();
                }
                shape.appendCodePoint(sign);
            }
            last = sign;
        }
        return shape.toString();
    }

    private static int sign(int letter, int last) {
        if (Character.isLetter(letter)) {
            return Character.isUpperCase(letter) ? 'A' : 'a';
        }
        if (isMark(letter) && (last == 'A' || last == 'a')) {
            return last;
        }
        return Character.isDigit(letter) ? '9' : Character.isISOControl(letter) ? ' ' : letter;
    }

    /** The runs of letters that may say something, in lower case. */
    static Set<String> words(String value) {
        Set<String> words = new HashSet<>();
        int start = 0;
        for (int at = 0; at <= value.length(); ) {
            int letter = at < value.length() ? value.codePointAt(at) : ' ';
            int next = at + Character.charCount(letter);
            if (!Character.isLetter(letter) && !isMark(letter)) {
                if (at - start >= SHORTEST_WORD) {
                    String word = value.substring(start, at).toLowerCase(Locale.ROOT);
                    if (!EMPTY_WORDS.contains(word)) {
                        words.add(word);
                    }
                }
                start = next;
            }
            at = next;
        }
        return words;
    }

    private static boolean isMark(int letter) {
        int type = Character.getType(letter);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
