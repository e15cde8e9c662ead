package dev.weft.cleaning.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a value is written, apart from what it says: {@code 12.0 oz} has the shape {@code 9.9 a}. */
final class ValueShape {
    private static final Pattern TOKEN =
            Pattern.compile("[0-9]+|\\p{Lu}?\\p{Ll}[\\p{Ll}\\p{M}]*|[\\p{L}\\p{M}&&[^\\p{Ll}]]+|(?s:.)");

    private ValueShape() {}

    /** A run of words that are written alike counts as one, so that names of any length share a shape. */
    static String of(@Nullable String value) {
        if (value == null) {
            return "NULL";
        }
        List<String> kinds = new ArrayList<>();
        for (String token : tokens(value)) {
            String kind = kind(token);
            int size = kinds.size();
            if (isWord(token)
                    && size > 1
                    && kinds.get(size - 1).equals(" ")
                    && kinds.get(size - 2).equals(kind)) {
                kinds.remove(size - 1);
            } else {
                kinds.add(kind);
            }
        }
        return String.join("", kinds);
    }

    /** Numbers, words, and every other character by itself. */
    static List<String> tokens(String value) {
        return TOKEN.matcher(value).results().map(MatchResult::group).toList();
    }

    static List<String> kinds(List<String> tokens) {
        return tokens.stream().map(ValueShape::kind).toList();
    }

    static boolean isWord(String token) {
        return Character.isLetter(token.codePointAt(0));
    }

    static boolean isNumber(String token) {
        return token.charAt(0) >= '0' && token.charAt(0) <= '9';
    }

    private static String kind(String token) {
        if (!isWord(token)) {
            return isNumber(token) ? "9" : token;
        }
        if (!Character.isUpperCase(token.codePointAt(0))) {
            return "a";
        }
        return Character.isUpperCase(token.codePointBefore(token.length())) ? "A" : "Aa";
    }
}
