package dev.weft.adapters.expression;

import com.google.common.base.Splitter;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.Comparator;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites PostgreSQL's patterns into the forms that plans use: LIKE with backslashes, and RE2 expressions. */
final class SqlPatterns {
    private static final Pattern ESCAPE_OR_CLASS =
            Pattern.compile("\\\\u\\p{XDigit}{4}|\\\\.|\\[:\\w+:]|\\[\\^?]?|]", Pattern.DOTALL);
    private static final Pattern NO_GROUP =
            Pattern.compile("\\\\.|\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]])*+]|\\(\\?", Pattern.DOTALL);

    private static final String WORDS = "[\\pL\\d]++(?: [\\pL\\d]++)*+";
    private static final Pattern WHOLE_WORDS =
            Pattern.compile("(\\\\[ym])?(" + WORDS + "|\\(" + WORDS + "(?:\\|" + WORDS + ")*+\\))(\\\\[yM])?");

    private static final String SPACES =
            "\\t-\\r \\x{1680}\\x{2000}-\\x{2006}\\x{2008}-\\x{200A}\\x{2028}\\x{2029}\\x{205F}\\x{3000}";
    private static final String CHOICE = "[\\pL\\d _]*+(?:\\|[\\pL\\d _]*+)++";
    private static final Pattern CHOICE_OF_WORDS =
            Pattern.compile("^" + CHOICE + "$|(?<=(?<!\\\\)\\(|\\(\\?:)" + CHOICE + "(?=\\))");

    /** PostgreSQL's classes know all of Unicode, and RE2's only ASCII. */
    private static final Map<String, String> CLASSES = Map.of(
            "\\w", "\\pL\\p{Nd}_",
            "\\s", SPACES,
            "[:space:]", SPACES,
            "[:alpha:]", "\\pL",
            "[:alnum:]", "\\pL\\p{Nd}",
            "[:upper:]", "\\p{Lu}",
            "[:lower:]", "\\p{Ll}");

    private SqlPatterns() {}

    static String like(String pattern, String escape) {
        if (escape.length() > 1) {
            throw new WeftException(ErrorCode.INVALID_QUERY, "ESCAPE takes one character, not '" + escape + "'.");
        }
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            boolean escaped = !escape.isEmpty() && pattern.startsWith(escape, i);
            if (escaped && ++i == pattern.length()) {
                throw new WeftException(
                        ErrorCode.INVALID_QUERY, "The pattern '" + pattern + "' ends with its escape character.");
            }
            char next = pattern.charAt(i);
            result.append(next == '\\' || (escaped && (next == '%' || next == '_')) ? "\\" : "")
                    .append(next);
        }
        return result.toString();
    }

    /** A {@code SIMILAR TO} pattern as one of PostgreSQL's regular expressions. */
    static String similar(String pattern) {
        StringBuilder result = new StringBuilder("^(?:");
        boolean inClass = false;
        for (int i = 0; i < pattern.length(); i++) {
            char next = pattern.charAt(i);
            if (next == '\\' && i + 1 < pattern.length()) {
                result.append(next).append(pattern.charAt(++i));
            } else if (inClass || next == '[') {
                inClass = next != ']' || pattern.charAt(i - 1) == ':';
                result.append(next);
            } else {
                result.append(
                        switch (next) {
                            case '%' -> ".*";
                            case '_' -> ".";
                            case '.', '^', '$' -> "\\" + next;
                            default -> String.valueOf(next);
                        });
            }
        }
        return result.append(")$").toString();
    }

    /** In PostgreSQL a dot matches a line end too. */
    static String flags(String flags) {
        return switch (flags) {
            case "", "c" -> "(?s)";
            case "i" -> "(?si)";
            default ->
                throw new WeftException(
                        ErrorCode.NOT_SUPPORTED, "The regular expression flags '" + flags + "' are not supported.");
        };
    }

    /** A test for whole words, said without word edges, which RE2 finds only beside ASCII letters. Others stay. */
    static String wholeWords(String pattern) {
        Matcher words = WHOLE_WORDS.matcher(pattern);
        return words.matches()
                ? (words.group(1) == null ? "" : "(?:^|\\W)")
                        + words.group(2)
                        + (words.group(3) == null ? "" : "(?:$|\\W)")
                : pattern;
    }

    static boolean hasWordEdges(String pattern) {
        return ESCAPE_OR_CLASS
                .matcher(pattern)
                .results()
                .anyMatch(found -> found.group().equalsIgnoreCase("\\y"));
    }

    static String regex(String pattern) {
        StringBuilder result = new StringBuilder();
        boolean inClass = false;
        Matcher matcher = ESCAPE_OR_CLASS.matcher(longestFirst(pattern));
        while (matcher.find()) {
            String found = matcher.group();
            String members = CLASSES.get(found);
            String replacement = members == null ? found : inClass ? members : "[" + members + "]";
            if (found.matches("\\\\u....")) {
                replacement = "\\x{" + found.substring(2) + "}";
            } else if (found.equals("]") || (found.startsWith("[") && !found.startsWith("[:"))) {
                inClass = !found.endsWith("]") || (!inClass && found.length() > 1);
            } else if (!inClass) {
                replacement = switch (found) {
                    case "\\y" -> "\\b";
                    case "\\m", "\\M" ->
                        throw new WeftException(
                                ErrorCode.NOT_SUPPORTED,
                                found + " is supported only at an end of a pattern of plain words. Use \\y.");
                    case "\\Y" -> "\\B";
                    case "\\b" -> "\\x08";
                    case "\\Z" -> "\\z";
                    case "\\S" -> "[^" + SPACES + "]";
                    case "\\W" -> "[^" + CLASSES.get("\\w") + "]";
                    default -> replacement;
                };
            }
            matcher.appendReplacement(result, Matcher.quoteReplacement(replacement));
        }
        return matcher.appendTail(result).toString();
    }

    /** PostgreSQL takes the longest alternative that matches, and RE2 the first. */
    private static String longestFirst(String pattern) {
        return CHOICE_OF_WORDS
                .matcher(pattern)
                .replaceAll(choice -> Splitter.on('|')
                        .splitToStream(choice.group())
                        .sorted(Comparator.comparingInt(String::length).reversed())
                        .collect(Collectors.joining("|")));
    }

    /** The number of capturing groups. */
    static int groups(String pattern) {
        return (int) NO_GROUP.matcher(pattern)
                .replaceAll("")
                .chars()
                .filter(each -> each == '(')
                .count();
    }

    /** PostgreSQL writes the whole match as {@code \&}, and leaves a backslash before anything unknown. */
    static String replacement(String text) {
        return Pattern.compile("\\\\(.?)", Pattern.DOTALL).matcher(text).replaceAll(found -> {
            String next = found.group(1);
            return Matcher.quoteReplacement(
                    next.equals("&") ? "\\0" : next.matches("[1-9\\\\]") ? found.group() : "\\\\" + next);
        });
    }
}
