package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads the clauses of a statement that is not a query. Key words are given in lower case. */
public final class Clauses {
    private final Tokens tokens;

    public Clauses(Tokens tokens) {
        this.tokens = tokens;
    }

    public boolean at(String... words) {
        return tokens.at(words);
    }

    public boolean accept(String... words) {
        return tokens.accept(words);
    }

    public void expect(String... words) {
        tokens.expect(words);
    }

    /** The failure that says what should have come next. */
    public WeftException expected(String what) {
        return tokens.expected(what);
    }

    /** The next word or sign, for a failure to point at. It is not read. */
    public Phrase here() {
        return new Phrase(tokens.text(), List.of(tokens.peek()));
    }

    public <T> List<T> commaList(Supplier<T> item) {
        return tokens.commaList(item);
    }

    public <T> T inParentheses(Supplier<T> content) {
        return tokens.inParentheses(content);
    }

    public <T> List<T> listInParentheses(Supplier<T> item) {
        return tokens.listInParentheses(item);
    }

    /** A list whose parentheses may be left out. */
    public <T> List<T> list(Supplier<T> item) {
        return at("(") ? listInParentheses(item) : commaList(item);
    }

    /** Moves past the first of these choices whose name comes next. */
    public <T> Optional<T> acceptOneOf(List<T> choices, Function<T, String> name) {
        for (T choice : choices) {
            if (accept(name.apply(choice).toLowerCase(Locale.ROOT).split(" ", -1))) {
                return Optional.of(choice);
            }
        }
        return Optional.empty();
    }

    public Phrase column() {
        return name("a column");
    }

    /** The names of columns, in parentheses. */
    public List<Phrase> columns() {
        return listInParentheses(this::column);
    }

    /** A name, perhaps with dots. */
    public Phrase name(String what) {
        return phrase(() -> {
            tokens.name(what);
            while (tokens.accept(".")) {
                tokens.label(what);
            }
        });
    }

    /** A name, or a text in quotes. */
    public Phrase nameOrText(String what) {
        return tokens.peek().kind() == Token.Kind.TEXT ? phrase(() -> text(what)) : name(what);
    }

    /** A table's name, or a query in parentheses. */
    public Phrase relation() {
        return at("(") ? phrase(() -> QueryParser.inside(tokens).subQuery()) : name("a table");
    }

    /** The name that a relation goes by, if one comes next that is none of the key words that may. */
    public Optional<String> alias(Set<String> keyWords) {
        return tokens.accept("as")
                        || (tokens.atName() && !keyWords.contains(tokens.peek().key()))
                ? Optional.of(tokens.name("a name").text())
                : Optional.empty();
    }

    /** A query's {@code FROM} clause, with the {@code WHERE} that may follow. */
    public Phrase from() {
        return phrase(() -> {
            QueryParser parser = QueryParser.inside(tokens);
            tokens.expect("from");
            parser.from.clause();
            if (tokens.accept("where")) {
                parser.expressions.condition();
            }
        });
    }

    public Phrase expression() {
        return phrase(() -> QueryParser.inside(tokens).expressions.value());
    }

    public BigDecimal number(String what) {
        boolean negative = tokens.accept("-");
        if (tokens.peek().kind() != Token.Kind.NUMBER) {
            throw tokens.expected(what);
        }
        BigDecimal number = new BigDecimal(tokens.next().text());
        return negative ? number.negate() : number;
    }

    public BigDecimal number(String what, DoublePredicate isAllowed) {
        Phrase place = here();
        BigDecimal number = number(what);
        if (!isAllowed.test(number.doubleValue())) {
            throw place.error("This must be " + what + ".");
        }
        return number;
    }

    public double share(String what) {
        return number(what + " from 0 to 1", it -> it >= 0 && it <= 1).doubleValue();
    }

    public int wholeNumber(int least, int most) {
        return number(
                        "a whole number from " + least + " to " + most,
                        it -> it >= least && it <= most && it == Math.rint(it))
                .intValue();
    }

    /** A text in quotes. */
    private String text(String what) {
        if (tokens.peek().kind() != Token.Kind.TEXT) {
            throw tokens.expected(what);
        }
        return tokens.next().text();
    }

    private Phrase phrase(Runnable parse) {
        int start = tokens.mark();
        parse.run();
        return new Phrase(tokens.text(), tokens.since(start));
    }
}
