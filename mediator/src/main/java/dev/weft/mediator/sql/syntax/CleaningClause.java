package dev.weft.mediator.sql.syntax;

import java.util.OptionalDouble;

/** Parses {@code WITH CLEANING [CONFIDENCE p]}. */
final class CleaningClause {
    private static final double USUAL_CONFIDENCE = 0.9;

    private CleaningClause() {}

    /** The least confidence of a repair, or empty if the clause does not come next. */
    static OptionalDouble parse(Tokens tokens) {
        if (!tokens.accept("with", "cleaning")) {
            return OptionalDouble.empty();
        }
        if (!tokens.accept("confidence")) {
            return OptionalDouble.of(USUAL_CONFIDENCE);
        }
        if (tokens.peek().kind() != Token.Kind.NUMBER
                || Double.parseDouble(tokens.peek().text()) > 1) {
            throw tokens.error("CONFIDENCE takes a number from 0 to 1, such as 0.8.");
        }
        return OptionalDouble.of(Double.parseDouble(tokens.next().text()));
    }
}
