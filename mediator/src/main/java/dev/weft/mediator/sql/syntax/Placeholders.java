package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.sql.syntax.Token.Kind;
import java.util.List;
import java.util.Set;

/** Finds the places of a statement's parameters, which are written {@code ?} or {@code $1}. */
public final class Placeholders {
    /** The words that a value follows. After any other word, {@code ?} is JSON's operator. */
    private static final Set<String> BEFORE_A_VALUE = Set.of(("select distinct all where on having by and or not case"
                    + " when then else between symmetric like ilike to escape from for in placing zone both leading"
                    + " trailing limit offset first next rows range as")
            .split(" "));

    private Placeholders() {}

    /** How many values a statement needs. */
    public static int count(String statement) {
        return new Tokens(statement, 0).parameterCount();
    }

    /** Turns each {@code ?} that stands where a value begins into the next of {@code $1}, {@code $2} and so on. */
    static void number(List<Token> tokens) {
        boolean isNumbered = tokens.stream().anyMatch(token -> token.kind() == Kind.PARAMETER);
        int count = 0;
        for (int at = 1; at < tokens.size(); at++) {
            Token mark = tokens.get(at);
            if (mark.key().equals("?") && tokens.get(at + 1).kind() != Kind.TEXT && expectsValue(tokens, at - 1)) {
                count++;
                tokens.set(
                        at,
                        new Token(
                                Kind.PARAMETER, "$" + count, "", mark.start(), mark.end(), mark.line(), mark.column()));
            }
        }
        if (isNumbered && count > 0) {
            throw new WeftException(ErrorCode.SYNTAX_ERROR, "Write all parameters as ?, or all as $1, $2 and so on.");
        }
    }

    /** Counted from 1. */
    static int numberOf(Token parameter) {
        return Integer.parseInt(parameter.text().substring(1));
    }

    private static boolean expectsValue(List<Token> tokens, int after) {
        Token token = tokens.get(after);
        return switch (token.kind()) {
            case SIGN -> !token.key().equals("]") && (!token.key().equals(")") || endsDistinctOn(tokens, after));
            case WORD ->
                BEFORE_A_VALUE.contains(token.key())
                        && (after == 0 || !tokens.get(after - 1).key().equals("."));
            default -> false;
        };
    }

    private static boolean endsDistinctOn(List<Token> tokens, int closing) {
        int at = closing;
        for (int open = 1; open > 0 && at > 2; ) {
            String key = tokens.get(--at).key();
            open += key.equals(")") ? 1 : key.equals("(") ? -1 : 0;
        }
        return at >= 2
                && tokens.get(at - 1).key().equals("on")
                && tokens.get(at - 2).key().equals("distinct");
    }
}
