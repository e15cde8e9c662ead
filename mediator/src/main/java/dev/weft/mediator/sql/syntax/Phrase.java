package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** An expression, a name or a query inside a statement, whose syntax is right. It is parsed again when it is bound. */
public final class Phrase {
    private final String statement;
    private final List<Token> tokens;

    Phrase(String statement, List<Token> tokens) {
        this.statement = statement;
        this.tokens = List.copyOf(tokens);
    }

    /** As it was typed. */
    public String text() {
        return statement.substring(
                tokens.get(0).start(), tokens.get(tokens.size() - 1).end());
    }

    public boolean isQuery() {
        return tokens.get(0).key().equals("(");
    }

    /** The parts of a dotted name. */
    public List<Name> parts() {
        return tokens.stream()
                .filter(token -> token.kind() != Token.Kind.SIGN)
                .map(Token::name)
                .toList();
    }

    /** A dotted name as the one name that has the dots in it. */
    public Name name() {
        return Name.joined(parts());
    }

    /** Whether it names a column of the relation that goes by this name. */
    public boolean qualifies(String relation) {
        return has(relation, ".");
    }

    public boolean calls(String function) {
        return has(function, "(");
    }

    private boolean has(String name, String next) {
        return IntStream.range(1, tokens.size())
                .anyMatch(at -> tokens.get(at).key().equals(next)
                        && tokens.get(at - 1).text().equalsIgnoreCase(name));
    }

    /** The failure, with this place in the statement shown. */
    public WeftException placed(WeftException failure) {
        return Places.at(statement, tokens.get(0).position(), failure);
    }

    /** Does some work, whose failure is shown at this place. */
    public <T> T placing(Supplier<T> work) {
        try {
            return work.get();
        } catch (WeftException e) {
            throw placed(e);
        }
    }

    /** A failure of the caller's at this place. */
    public WeftException error(String problem) {
        return placed(new WeftException(ErrorCode.INVALID_QUERY, problem));
    }

    /** A query in parentheses, by itself. */
    public Tokens asQuery() {
        return ending(new ArrayList<>(tokens));
    }

    /** The query that selects this expression from relations of these names, which are its last table references. */
    public Tokens selectedFrom(List<String> relations) {
        List<Token> query = new ArrayList<>(List.of(made(Token.Kind.WORD, "select")));
        query.addAll(tokens);
        for (String relation : relations) {
            query.add(query.size() == tokens.size() + 1 ? made(Token.Kind.WORD, "from") : made(Token.Kind.SIGN, ","));
            query.add(made(Token.Kind.QUOTED_NAME, relation));
        }
        return ending(query);
    }

    /** Whether it is a name, perhaps with dots, and nothing else. */
    public boolean isName() {
        return tokens.size() % 2 == 1
                && IntStream.range(0, tokens.size())
                        .allMatch(at -> at % 2 == 1
                                ? tokens.get(at).key().equals(".")
                                : tokens.get(at).kind() == Token.Kind.WORD
                                        || tokens.get(at).kind() == Token.Kind.QUOTED_NAME);
    }

    /** The query in parentheses that selects these expressions, and then a NULL, by this {@code FROM} clause. */
    public Phrase selecting(List<Phrase> expressions) {
        List<Token> query = new ArrayList<>(List.of(made(Token.Kind.SIGN, "("), made(Token.Kind.WORD, "select")));
        for (Phrase expression : expressions) {
            query.addAll(expression.tokens);
            query.add(made(Token.Kind.SIGN, ","));
        }
        query.add(made(Token.Kind.WORD, "null"));
        query.addAll(tokens);
        query.add(made(Token.Kind.SIGN, ")"));
        return new Phrase(statement, query);
    }

    private Tokens ending(List<Token> query) {
        query.add(made(Token.Kind.END, ""));
        return new Tokens(statement, query);
    }

    private Token made(Token.Kind kind, String text) {
        Token last = tokens.get(tokens.size() - 1);
        return new Token(
                kind,
                text,
                kind == Token.Kind.QUOTED_NAME ? "" : text,
                last.end(),
                last.end(),
                last.line(),
                last.column());
    }
}
