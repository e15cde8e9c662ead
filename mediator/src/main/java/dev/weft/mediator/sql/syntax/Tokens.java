package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.sql.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A parser's place among the tokens of a statement, and the limits on a statement's size. */
public final class Tokens {
    private static final int LONGEST_STATEMENT = 2_000_000;
    static final int DEEPEST_NESTING = 200;

    /** Nested replays multiply. */
    private static final int MOST_REPLAYED = 50_000;

    private final String text;
    private final List<Token> tokens;
    private final List<@Nullable Object> parameters;
    private int at;
    private int depth;
    private int replayed;

    public Tokens(String text, int start) {
        this(text, start, List.of());
    }

    /** The same, with the values of the statement's parameters. */
    public Tokens(String text, int start, List<@Nullable Object> parameters) {
        this.parameters = parameters;
        if (text.length() > LONGEST_STATEMENT) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement has " + text.length() + " characters, and the limit is " + LONGEST_STATEMENT
                            + ". Put a long list in a file, and join to that.");
        }
        this.text = text;
        this.tokens = Lexer.tokens(text, start);
        Placeholders.number(tokens);
    }

    /** Takes tokens of a statement, and an end. */
    Tokens(String text, List<Token> some) {
        this.text = text;
        this.parameters = List.of();
        this.tokens = some;
    }

    /** How many values the statement needs. */
    public int parameterCount() {
        return tokens.stream()
                .filter(token -> token.kind() == Kind.PARAMETER)
                .mapToInt(Placeholders::numberOf)
                .max()
                .orElse(0);
    }

    /** Moves past a parameter, and gives its value. */
    RexNode parameter() {
        int number = Placeholders.numberOf(peek());
        if (number > parameters.size()) {
            throw error("This parameter has no value.");
        }
        next();
        return ParameterValues.constant(parameters.get(number - 1));
    }

    /** The tokens from a mark up to here. */
    List<Token> since(int mark) {
        return tokens.subList(mark, at);
    }

    public Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    Token next() {
        Token token = peek();
        at++;
        return token;
    }

    /** Whether these words or signs come next. */
    public boolean at(String... keys) {
        for (int i = 0; i < keys.length; i++) {
            if (!peek(i).key().equals(keys[i])) {
                return false;
            }
        }
        return true;
    }

    /** Whether these words or signs came last. */
    boolean follows(String... keys) {
        return at >= keys.length
                && IntStream.range(0, keys.length)
                        .allMatch(i -> peek(i - keys.length).key().equals(keys[i]));
    }

    /** Moves past these words or signs, if they come next. */
    public boolean accept(String... keys) {
        boolean found = at(keys);
        at += found ? keys.length : 0;
        return found;
    }

    public void expect(String... keys) {
        for (String key : keys) {
            if (!accept(key)) {
                throw expected(key.toUpperCase(Locale.ROOT));
            }
        }
    }

    public void expectEnd() {
        if (accept(";") && peek().kind() != Kind.END) {
            throw error("Only one statement can run here.");
        }
        if (peek().kind() != Kind.END) {
            throw expected("the end of the statement");
        }
    }

    /** The offset after the statement's last token, a final semicolon aside. */
    public int endOfStatement() {
        Token last = tokens.get(tokens.size() - 2);
        return (last.key().equals(";") ? tokens.get(tokens.size() - 3) : last).end();
    }

    boolean atName() {
        return peek().kind() == Kind.QUOTED_NAME || (peek().kind() == Kind.WORD && !SqlNames.isReserved(peek().key()));
    }

    public Token name(String what) {
        if (!atName()) {
            throw expected(what);
        }
        return next();
    }

    /** A name after a dot or AS, where a reserved word will do too. */
    Token label(String what) {
        return peek().kind() == Kind.WORD ? next() : name(what);
    }

    <T> List<T> commaList(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    <T> T inParentheses(Supplier<T> content) {
        expect("(");
        T result = nested(content);
        expect(")");
        return result;
    }

    /** One or more items, with commas, in parentheses. */
    <T> List<T> listInParentheses(Supplier<T> item) {
        return inParentheses(() -> commaList(item));
    }

    /** Parses something one level deeper. Levels that it adds with {@link #deepen} end with it. */
    <T> T nested(Supplier<T> part) {
        int before = depth;
        deepen();
        T result = part.get();
        depth = before;
        return result;
    }

    void deepen() {
        if (++depth > DEEPEST_NESTING) {
            throw failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement nests parentheses, operators, joins or queries more than " + DEEPEST_NESTING
                            + " deep.");
        }
    }

    /** Moves past some tokens, and returns the new mark. */
    int skip(int count) {
        at += count;
        return at;
    }

    /** Moves past what stands in parentheses, without parsing it, and returns the mark of the closing one. */
    int skipParentheses() {
        return inParentheses(() -> skip(distanceTo(0, Set.of())));
    }

    int mark() {
        return at;
    }

    /** Parses the tokens from a mark once more, and comes back. */
    <T> T replay(int mark, Supplier<T> part) {
        int before = at;
        at = mark;
        T result = part.get();
        replayed += at - mark;
        if (replayed > MOST_REPLAYED + tokens.size()) {
            throw failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement is too large once the names and numbers in ORDER BY, GROUP BY and OVER are written out.");
        }
        at = before;
        return result;
    }

    /** How far ahead one of these words or a closing parenthesis is, passing over what stands in parentheses. */
    int distanceTo(int from, Set<String> keys) {
        int open = 0;
        for (int ahead = from; ; ahead++) {
            String key = peek(ahead).key();
            boolean label = ahead > 0
                    && (peek(ahead - 1).key().equals(".")
                            || peek(ahead - 1).key().equals("as"));
            if (peek(ahead).kind() == Kind.END || (open == 0 && (key.equals(")") || (keys.contains(key) && !label)))) {
                return ahead;
            }
            open += key.equals("(") ? 1 : key.equals(")") ? -1 : 0;
        }
    }

    String text() {
        return text;
    }

    WeftException expected(String what) {
        Token found = peek();
        String seen = found.kind() == Kind.END
                ? "the statement ends"
                : "found " + text.substring(found.start(), Math.min(found.end(), found.start() + 40));
        return error("Expected " + what + ", but " + seen + ".");
    }

    public WeftException error(String problem) {
        return Places.syntaxError(text, peek().position(), problem);
    }

    public WeftException unsupported(String feature) {
        return failure(ErrorCode.NOT_SUPPORTED, feature + " is not supported.");
    }

    /** A failure at the next token. */
    WeftException failure(ErrorCode code, String problem) {
        return failure(peek().position(), code, problem);
    }

    WeftException failure(SqlParserPos position, ErrorCode code, String problem) {
        return Places.at(text, position, new WeftException(code, problem));
    }
}
