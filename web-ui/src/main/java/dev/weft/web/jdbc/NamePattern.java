package dev.weft.web.jdbc;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JDBC's patterns for names, with {@code %}, {@code _} and a backslash. Names match in any case, as in a query. */
final class NamePattern {
    private NamePattern() {}

    /** What follows each {@code %} but the last keeps its first match, so that no pattern takes exponential time. */
    static Predicate<String> of(@Nullable String pattern) {
        if (pattern == null) {
            return name -> true;
        }
        StringBuilder regex = new StringBuilder("(?>");
        int[] characters = pattern.codePoints().toArray();
        for (int at = 0; at < characters.length; at++) {
            if (characters[at] == '%') {
                regex.append(")(?>.*?");
            } else if (characters[at] == '_') {
                regex.append('.');
            } else {
                at += characters[at] == '\\' && at + 1 < characters.length ? 1 : 0;
                regex.append(Pattern.quote(Character.toString(characters[at])));
            }
        }
        return Pattern.compile(regex + "\\z)", Pattern.DOTALL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .asMatchPredicate();
    }
}
