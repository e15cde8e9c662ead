package dev.weft.adapters.trino.sql;

import com.google.re2j.PatternSyntaxException;
import dev.weft.adapters.sql.Untranslatable;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the RE2 expressions of plans for Joni, Trino's matcher, whose classes know Unicode and whose {@code $} allows a line end. */
final class JoniPatterns {
    private static final Pattern TOKEN = Pattern.compile(
            "\\\\[pPx]\\{\\w+}|\\\\[pP]\\w|\\\\x\\p{XDigit}{2}|\\\\.|\\[:\\^?\\w+:]|\\(\\?[a-zA-Z-]*.|\\{\\d+(?:,\\d*)?}|.",
            Pattern.DOTALL);
    private static final Pattern REFERENCE = Pattern.compile("\\\\(.)|[$\\d]", Pattern.DOTALL);
    private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?s*i");
    private static final String WORD = "0-9A-Za-z_";
    private static final String BEFORE = "(?<=[" + WORD + "])";
    private static final String NOT_BEFORE = "(?<![" + WORD + "])";
    private static final String AFTER = "(?=[" + WORD + "])";
    private static final String NOT_AFTER = "(?![" + WORD + "])";

    private static final Map<String, String> CLASSES = Map.ofEntries(
            Map.entry("\\d", "0-9"),
            Map.entry("\\w", WORD),
            Map.entry("\\s", "\\t\\n\\f\\r "),
            Map.entry("[:digit:]", "0-9"),
            Map.entry("[:xdigit:]", "0-9A-Fa-f"),
            Map.entry("[:alpha:]", "A-Za-z"),
            Map.entry("[:alnum:]", "0-9A-Za-z"),
            Map.entry("[:upper:]", "A-Z"),
            Map.entry("[:lower:]", "a-z"),
            Map.entry("[:space:]", "\\t-\\r "),
            Map.entry("[:blank:]", "\\t "),
            Map.entry("[:word:]", WORD),
            Map.entry("[:punct:]", "!-/:-@\\[-`{-~"),
            Map.entry("[:print:]", " -~"),
            Map.entry("[:graph:]", "!-~"),
            Map.entry("[:cntrl:]", "\\x00-\\x1F\\x7F"),
            Map.entry("[:ascii:]", "\\x00-\\x7F"));

    private JoniPatterns() {}

    static String of(String pattern) {
        groups(pattern);
        boolean ignoresCase = IGNORES_CASE.matcher(pattern).find();
        StringBuilder result = new StringBuilder();
        StringBuilder item = new StringBuilder();
        int classStart = -1;
        Matcher token = TOKEN.matcher(pattern);
        for (int at = 0; token.find(at); ) {
            boolean inClass = classStart >= 0;
            String found = inClass && token.group().matches("(?s)[({].*")
                    ? token.group().substring(0, 1)
                    : token.group();
            if (found.startsWith("\\") || (inClass && found.startsWith("[:"))) {
                item.append(escape(found, inClass));
            } else if (inClass) {
                boolean ends = found.equals("]") && at > classStart;
                item.append(!ends && "[]&".contains(found) ? "\\" : "").append(found);
                classStart = ends ? -1 : classStart;
            } else {
                item.append(outsideClass(found));
                classStart = found.equals("[") ? at + (pattern.startsWith("[^", at) ? 2 : 1) : -1;
            }
            if (classStart < 0) {
                result.append(ignoresCase ? oneCharacter(item.toString()) : item);
                item.setLength(0);
            }
            at += found.length();
        }
        return result.toString();
    }

    /** Where it ignores case, Joni takes {@code ß} for {@code ss}, in a run of letters and in any class but a negated one. */
    private static String oneCharacter(String item) {
        if (item.matches("[A-Za-z]|\\\\x..")) {
            return "[" + item + "]";
        }
        boolean isClass = item.startsWith("[") && !item.startsWith("[^");
        return isClass || item.matches("\\P{ASCII}|\\\\[pP].+")
                ? "(?:(?![^" + (isClass ? item.substring(1) : item + "]") + ")(?s:.))"
                : item;
    }

    private static String outsideClass(String token) {
        if (token.startsWith("[:") || (token.startsWith("(?") && !token.matches("\\(\\?[si]*[:)]"))) {
            throw unknown(token);
        }
        return switch (token) {
            case "^" -> "\\A";
            case "$" -> "\\z";
            case "{" -> "\\{";
            default -> token;
        };
    }

    private static String escape(String token, boolean inClass) {
        String members = CLASSES.get(token.toLowerCase(Locale.ROOT));
        if (members != null) {
            return !CLASSES.containsKey(token) ? "[^" + members + "]" : inClass ? members : "[" + members + "]";
        } else if (token.matches("\\\\[pP]\\w")) {
            return token.substring(0, 2) + "{" + token.substring(2) + "}";
        } else if (token.matches("\\\\x.+")) {
            int character = Integer.parseInt(token.replaceAll("[\\\\x{}]", ""), 16);
            return character < 0x80 ? String.format(Locale.ROOT, "\\x%02X", character) : Character.toString(character);
        } else if (token.equals("\\b")) {
            return "(?-i:" + BEFORE + NOT_AFTER + "|" + NOT_BEFORE + AFTER + ")";
        } else if (token.equals("\\B")) {
            return "(?-i:" + BEFORE + AFTER + "|" + NOT_BEFORE + NOT_AFTER + ")";
        } else if (token.matches("\\\\([pP]\\{\\w+}|[tnrfAz]|[\\p{Punct} ])")) {
            return token;
        }
        throw unknown(token);
    }

    /** The number of capturing groups. A pattern that is not well formed is left to the engine that can say why. */
    static int groups(String pattern) {
        try {
            return com.google.re2j.Pattern.compile(pattern).groupCount();
        } catch (PatternSyntaxException malformed) {
            throw unknown(pattern);
        }
    }

    /** RE2's replacement, for a pattern of so many groups whose whole match has become the group {@code shift}. */
    static String replacement(String text, int groups, int shift) {
        return REFERENCE.matcher(text).replaceAll(found -> {
            String escaped = found.group(1);
            if (escaped == null || !Character.isDigit(escaped.charAt(0))) {
                return Matcher.quoteReplacement("\\" + (escaped == null ? found.group() : escaped));
            }
            int group = Integer.parseInt(escaped);
            return group > groups ? "" : "\\$" + (group + shift);
        });
    }

    private static Untranslatable unknown(String part) {
        return TrinoSql.lacks("exact form of " + part + " in a regular expression");
    }
}
