package dev.weft.mediator.matching;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.declare.match.LearnedDeclaration;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.sql.Declarations;
import java.util.List;

/** Finds a match among the definitions in force, or says why it cannot be used. */
public final class MatchLookup {
    private MatchLookup() {}

    public static Definition learned(String name, InForce inForce) {
        Definition match = named(name, inForce);
        if (!isLearned(match)) {
            throw invalidArgument("The match " + match.name()
                    + " is written by hand, so it has no labels and no model."
                    + " `weft match create` makes one that learns.");
        }
        return match;
    }

    public static Definition named(String name, InForce inForce) {
        List<String> names = inForce.all(Definition.Kind.MATCH).stream()
                .map(Definition::name)
                .toList();
        return inForce.named(name)
                .filter(found -> found.kind() == Definition.Kind.MATCH)
                .orElseThrow(() -> new WeftException(
                        ErrorCode.UNKNOWN_TABLE,
                        "There is no match " + name + "."
                                + (names.isEmpty()
                                        ? " `weft match create` makes one."
                                        : Suggestion.didYouMean(name, names))));
    }

    public static boolean isLearned(Definition match) {
        return Declarations.parse(match) instanceof LearnedDeclaration;
    }
}
