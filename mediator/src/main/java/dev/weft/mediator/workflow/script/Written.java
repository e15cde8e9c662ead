package dev.weft.mediator.workflow.script;

import dev.weft.adapters.sql.Dialect;
import dev.weft.mediator.sql.syntax.Token;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells values for a script. None has a line break or an unseen character, which an editor might change. */
public final class Written {
    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\p{Cs}\\uFEFF]");
    private static final Pattern BARE = Pattern.compile("true|\\d+(\\.\\d+)?");

    private Written() {}

    public static String text(@Nullable String value) {
        if (value == null) {
            return "NULL";
        }
        String quoted = Dialect.quoteText(value);
        return UNSEEN.matcher(value).find() ? "E" + visible(quoted.replace("\\", "\\\\")) : quoted;
    }

    /** A number needs no quotes. It is read back as the same text. */
    public static String value(@Nullable String value) {
        return value != null && BARE.matcher(value).matches() ? value : text(value);
    }

    /** Values that are spelt already, in parentheses unless there is one. */
    public static String list(List<String> spelt) {
        return spelt.size() == 1 ? spelt.get(0) : "(" + String.join(", ", spelt) + ")";
    }

    /** A statement without the comments and semicolon around it. */
    public static String statement(String sql) {
        Lexed all = new Lexed(sql);
        int end = all.size();
        while (all.is(end - 1, ";")) {
            end--;
        }
        String bare = all.between(0, end);
        Lexed lexed = new Lexed(bare);
        Replacements edits = new Replacements(bare);
        for (int at = 0; at < lexed.size(); at++) {
            Token token = lexed.token(at);
            if (token.kind() == Token.Kind.TEXT
                    && UNSEEN.matcher(lexed.between(at, at + 1)).find()) {
                edits.replace(token.start(), token.end(), text(token.text()));
            }
        }
        return edits.applied();
    }

    static String comment(String text) {
        return "-- " + visible(text);
    }

    private static String visible(String text) {
        return UNSEEN.matcher(text)
                .replaceAll(unseen -> Matcher.quoteReplacement(
                        switch (unseen.group()) {
                            case "\n" -> "\\n";
                            case "\r" -> "\\r";
                            case "\t" -> "\\t";
                            default ->
                                String.format(Locale.ROOT, "\\u%04X", (int)
                                        unseen.group().charAt(0));
                        }));
    }
}
