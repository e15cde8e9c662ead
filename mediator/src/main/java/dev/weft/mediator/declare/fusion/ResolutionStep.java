package dev.weft.mediator.declare.fusion;

import dev.weft.cleaning.fuse.Resolution.Pick;
import dev.weft.cleaning.fuse.Resolution.Total;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.List;
import java.util.stream.Stream;

/**
 * A resolution function as it is written.
 *
 * @param function its name, in capitals
 * @param sources those of {@code PREFER}
 * @param inner the cascade of {@code GROUP}
 */
record ResolutionStep(String function, List<Phrase> arguments, List<Phrase> sources, List<ResolutionStep> inner) {
    private static final List<String> FUNCTIONS = Stream.concat(
                    Stream.of(Pick.values(), Total.values()).flatMap(Stream::of).map(Enum::name),
                    Stream.of("PREFER", "CORRESPONDING", "VOTE", "CONSTANT", "CUSTOM", "GROUP"))
            .toList();

    static ResolutionStep parse(Clauses clauses) {
        String function = clauses.acceptOneOf(FUNCTIONS, name -> name)
                .orElseThrow(() -> clauses.expected("one of " + String.join(", ", FUNCTIONS)));

        return switch (function) {
            case "MIN", "MAX" -> of(function, clauses.at("(") ? one(clauses) : List.of());
            case "CONSTANT", "CUSTOM" -> of(function, one(clauses));
            case "CORRESPONDING" -> of(function, List.of(clauses.inParentheses(clauses::column)));
            case "VOTE" -> of(function, clauses.at("(") ? clauses.listInParentheses(clauses::expression) : List.of());
            case "PREFER" ->
                new ResolutionStep(
                        function,
                        List.of(),
                        clauses.listInParentheses(() -> clauses.nameOrText("a source")),
                        List.of());
            case "GROUP" -> clauses.inParentheses(() -> group(clauses));
            default -> of(function, List.of());
        };
    }

    private static ResolutionStep group(Clauses clauses) {
        Phrase key = clauses.expression();
        List<ResolutionStep> inner = clauses.accept("using") ? clauses.commaList(() -> parse(clauses)) : List.of();
        return new ResolutionStep("GROUP", List.of(key), List.of(), inner);
    }

    private static List<Phrase> one(Clauses clauses) {
        return List.of(clauses.inParentheses(clauses::expression));
    }

    private static ResolutionStep of(String function, List<Phrase> arguments) {
        return new ResolutionStep(function, arguments, List.of(), List.of());
    }
}
