package dev.weft.mediator.declare.fusion;

import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The clauses of {@code CREATE FUSION} that follow its input. Apart from {@code SOURCE}, they come in any order. */
record FusionClauses(Optional<Phrase> source, List<Resolve> resolves, List<Weight> weights, List<Referrer> referrers) {
    /** {@code RESOLVE columns USING steps}. It has no columns for {@code *}. */
    record Resolve(List<Phrase> columns, List<ResolutionStep> steps) {}

    /** {@code WEIGHT source number [FOR columns]}. */
    record Weight(Phrase source, double weight, List<Phrase> columns) {}

    /** {@code REFERENCED BY table (columns) [TO [input] [(columns)]] [AS part]}. */
    record Referrer(
            Phrase table, List<Phrase> columns, Optional<Phrase> input, List<Phrase> key, Optional<Phrase> part) {}

    static FusionClauses parse(Clauses clauses) {
        Optional<Phrase> source = clauses.accept("source") ? Optional.of(clauses.expression()) : Optional.empty();
        FusionClauses stated = new FusionClauses(source, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        while (true) {
            if (clauses.accept("resolve")) {
                stated.resolves.add(resolve(clauses, stated.resolves));
            } else if (clauses.accept("weight")) {
                stated.weights.add(weight(clauses));
            } else if (clauses.accept("referenced", "by")) {
                stated.referrers.add(referrer(clauses));
            } else {
                return stated;
            }
        }
    }

    private static Resolve resolve(Clauses clauses, List<Resolve> earlier) {
        if (clauses.at("*")
                && earlier.stream().anyMatch(other -> other.columns().isEmpty())) {
            throw clauses.expected("a column, since RESOLVE * has been given");
        }
        List<Phrase> columns = clauses.accept("*") ? List.of() : clauses.list(clauses::column);
        clauses.expect("using");
        return new Resolve(columns, clauses.commaList(() -> ResolutionStep.parse(clauses)));
    }

    private static Weight weight(Clauses clauses) {
        Phrase source = clauses.nameOrText("a source");
        double weight = clauses.share("a weight");
        return new Weight(source, weight, clauses.accept("for") ? clauses.list(clauses::column) : List.of());
    }

    private static Referrer referrer(Clauses clauses) {
        Phrase table = clauses.name("a table");
        List<Phrase> columns = clauses.list(clauses::column);
        boolean to = clauses.accept("to");
        Optional<Phrase> input = to && !clauses.at("(") ? Optional.of(clauses.name("an input")) : Optional.empty();
        List<Phrase> key = to && clauses.at("(") ? clauses.list(clauses::column) : List.of();
        return new Referrer(
                table,
                columns,
                input,
                key,
                clauses.accept("as") ? Optional.of(clauses.name("a name")) : Optional.empty());
    }
}
