package dev.weft.mediator.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.sql.syntax.Token.Kind;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts text into tokens by PostgreSQL's rules. */
public final class Lexer {
    private static final String NEVER_CLOSED = " is never closed.";
    private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern PARAMETER = Pattern.compile("\\$[1-9]\\d{0,4}(?!\\w)");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(\\p{Alpha}\\w*)?\\$");
    private static final Pattern BYTE = Pattern.compile("\\\\(?:x(\\p{XDigit}{1,2})|([0-7]{1,3}))");
    private static final Pattern ESCAPE = Pattern.compile(
            "(?<bytes>(?:" + BYTE
                    + ")++)|\\\\(?:u|U00(?=0|10))(?<point>(?<=u)\\p{XDigit}{4}|(?<=0)\\p{XDigit}{6})|\\\\(?<plain>.)|''",
            Pattern.DOTALL);
    private static final List<String> LONG_SIGNS = List.of(
            "!~~*", "!~~", "~~*", "!~*", "->>", "#>>", "::", "<=", ">=", "<>", "!=", "||", "->", "#>", "@>", "<@", "&&",
            "!~", "~*", "~~", "=>", ":=", "<<", ">>", "?|", "?&", "@@");

    private final String text;
    private int at;
    private int line = 1;
    private int lineStart;
    private int counted;

    private Lexer(String text, int start) {
        this.text = text;
        this.at = start;
    }

    /** All tokens of a text. The last is its end. */
    public static List<Token> tokens(String text) {
        return tokens(text, 0);
    }

    static List<Token> tokens(String text, int start) {
        List<Token> tokens = new ArrayList<>();
        Lexer lexer = new Lexer(text, start);
        do {
            tokens.add(lexer.next());
        } while (tokens.get(tokens.size() - 1).kind() != Kind.END);
        return tokens;
    }

    /** Cuts a script at the semicolons between its statements. Empty statements are left out. */
    public static List<String> statements(String script) {
        List<String> statements = new ArrayList<>();
        Lexer lexer = new Lexer(script, 0);
        int start = 0;
        boolean empty = true;
        for (Token token = lexer.next(); ; token = lexer.next()) {
            if (token.kind() != Kind.END && !token.key().equals(";")) {
                empty = false;
                continue;
            }
            if (!empty) {
                String statement = script.substring(start, token.start());
                statements.add(start == 0 ? statement : statement.strip());
            }
            if (token.kind() == Kind.END) {
                return statements;
            }
            start = token.end();
            empty = true;
        }
    }

    /** Whether a script ends within a quote, a comment, or a statement that has no semicolon yet. */
    public static boolean isUnfinished(String script) {
        Lexer lexer = new Lexer(script, 0);
        boolean open = false;
        try {
            for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
                open = !token.key().equals(";");
            }
            return open;
        } catch (WeftException mistake) {
            return mistake.getMessage().contains(NEVER_CLOSED);
        }
    }

    private Token next() {
        skipSpace();
        int start = at;
        if (at == text.length()) {
            return token(Kind.END, "", "", start);
        }
        char first = text.charAt(at);
        if (first == '\'') {
            return token(Kind.TEXT, quoted('\'', false).replace("''", "'"), "", start);
        } else if (first == '"') {
            return token(Kind.QUOTED_NAME, quotedName(), "", start);
        } else if ((first == 'e' || first == 'E') && text.startsWith("'", at + 1)) {
            at++;
            return token(Kind.TEXT, escapedText(start), "", start);
        } else if (Character.isLetter(text.codePointAt(at)) || first == '_') {
            while (at < text.length()
                    && (Character.isUnicodeIdentifierPart(text.codePointAt(at)) || text.charAt(at) == '$')) {
                at = text.offsetByCodePoints(at, 1);
            }
            String word = text.substring(start, at);
            return token(Kind.WORD, word, word.toLowerCase(Locale.ROOT), start);
        } else if ((first == '.' || Character.isDigit(first)) && skip(NUMBER)) {
            if (at < text.length() && (Character.isLetter(text.charAt(at)) || text.charAt(at) == '_')) {
                throw error(start, "A name that starts with a digit needs double quotes.");
            }
            return token(Kind.NUMBER, text.substring(start, at), "", start);
        } else if (first == '$' && skip(DOLLAR_QUOTE)) {
            return token(Kind.TEXT, dollarQuoted(start), "", start);
        } else if (first == '$' && skip(PARAMETER)) {
            return token(Kind.PARAMETER, text.substring(start, at), "", start);
        }
        String sign = ",();".indexOf(first) >= 0 || text.startsWith("?||", at) || text.startsWith("?&&", at)
                ? String.valueOf(first)
                : LONG_SIGNS.stream()
                        .filter(each -> text.startsWith(each, start))
                        .findFirst()
                        .orElseGet(() -> Character.toString(text.codePointAt(start)));
        at += sign.length();
        return token(Kind.SIGN, sign, sign.equals("!=") ? "<>" : sign, start);
    }

    private void skipSpace() {
        while (at < text.length()) {
            char next = text.charAt(at);
            if (Character.isWhitespace(next) || Character.isSpaceChar(next) || next == '\uFEFF') {
                at++;
            } else if (text.startsWith("--", at)) {
                while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    at++;
                }
            } else if (text.startsWith("/*", at)) {
                skipComment();
            } else {
                return;
            }
        }
    }

    private void skipComment() {
        int start = at;
        int depth = 0;
        do {
            if (at >= text.length()) {
                throw error(start, "This comment" + NEVER_CLOSED);
            }
            int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        } while (depth > 0);
    }

    private boolean skip(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        boolean found = matcher.lookingAt();
        at = found ? matcher.end() : at;
        return found;
    }

    private String quotedName() {
        int start = at;
        String name = quoted('"', false).replace("\"\"", "\"");
        if (name.isEmpty()) {
            throw error(start, "A name cannot be empty. Text goes in single quotes.");
        }
        return name;
    }

    private String quoted(char quote, boolean backslashes) {
        int start = at;
        for (at++; at < text.length(); at++) {
            boolean doubled = text.charAt(at) == quote && at + 1 < text.length() && text.charAt(at + 1) == quote;
            if (doubled || (backslashes && text.charAt(at) == '\\')) {
                at++;
            } else if (text.charAt(at) == quote) {
                return text.substring(start + 1, at++);
            }
        }
        throw error(start, "This quote" + NEVER_CLOSED);
    }

    private String dollarQuoted(int start) {
        String tag = text.substring(start, at);
        int end = text.indexOf(tag, at);
        if (end < 0) {
            throw error(start, "This quote" + NEVER_CLOSED);
        }
        String content = text.substring(at, end);
        at = end + tag.length();
        return content;
    }

    private String escapedText(int start) {
        Matcher escape = ESCAPE.matcher(quoted('\'', true));
        StringBuilder content = new StringBuilder();
        try {
            while (escape.find()) {
                escape.appendReplacement(content, Matcher.quoteReplacement(unescape(escape)));
            }
        } catch (CharacterCodingException e) {
            throw error(start, "The bytes in this text are not UTF-8. Write a character by its number, as in \\u00E9.");
        }
        return escape.appendTail(content).toString();
    }

    private static String unescape(Matcher escape) throws CharacterCodingException {
        if (escape.group("bytes") != null) {
            byte[] bytes = Bytes.toArray(BYTE.matcher(escape.group())
                    .results()
                    .map(one -> one.group(1) != null
                            ? Integer.parseInt(one.group(1), 16)
                            : Integer.parseInt(one.group(2), 8))
                    .toList());
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        }
        if (escape.group("point") != null) {
            return Character.toString(Integer.parseInt(escape.group("point"), 16));
        }
        String plain = Objects.requireNonNullElse(escape.group("plain"), "'");
        int control = "bfnrt".indexOf(plain);
        return control < 0 ? plain : "\b\f\n\r\t".substring(control, control + 1);
    }

    private Token token(Kind kind, String content, String key, int start) {
        for (; counted < start; counted++) {
            if (text.charAt(counted) == '\n') {
                line++;
                lineStart = counted + 1;
            }
        }
        return new Token(kind, content, key, start, at, line, start - lineStart + 1);
    }

    private WeftException error(int start, String problem) {
        return Places.syntaxError(text, token(Kind.SIGN, "", "", start).position(), problem);
    }
}
