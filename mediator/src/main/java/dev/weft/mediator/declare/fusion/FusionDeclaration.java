package dev.weft.mediator.declare.fusion;

import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.declare.match.MatchDeclaration;
import dev.weft.mediator.declare.match.MatchInput;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/**
 * The body of {@code CREATE FUSION}. {@link FusionClauses} has the clauses after the first line.
 *
 * <pre>
 * ON match | ON relation [alias] [KEY (columns)] BY (keys) | the body of a CREATE MATCH
 * [SOURCE expression]
 * [RESOLVE columns USING functions | WEIGHT source number [FOR columns] | REFERENCED BY table (columns)]...
 * </pre>
 */
public final class FusionDeclaration implements Declaration {
    private final MatchInput input;
    private final List<Phrase> keys;
    private final Optional<MatchDeclaration> ownMatch;
    private final FusionClauses stated;

    public FusionDeclaration(Clauses clauses) {
        input = MatchInput.first(clauses);
        keys = clauses.accept("by") ? clauses.list(clauses::expression) : List.of();
        ownMatch = keys.isEmpty() && (clauses.at(",") || clauses.at("similarity") || clauses.at("learn"))
                ? Optional.of(MatchDeclaration.written(input, clauses))
                : Optional.empty();
        stated = FusionClauses.parse(clauses);
    }

    @Override
    public List<String> parts(Binding binding) {
        return bound(binding).parts();
    }

    @Override
    public RelNode bind(String part, Binding binding) {
        return bound(binding).plan(part);
    }

    @Override
    public List<String> tryOut(Binding binding) {
        List<String> report = new ArrayList<>();
        ownMatch.ifPresent(match -> report.addAll(match.tryOut(binding)));
        report.addAll(new FusionTrial(bound(binding), binding.runner())
                .report(!keys.isEmpty() && !input.key().isEmpty()));
        return report;
    }

    private BoundFusion bound(Binding binding) {
        return BoundFusion.of(stated, members(binding), input.relation(), binding);
    }

    private Members members(Binding binding) {
        if (!keys.isEmpty()) {
            return Members.equalIn(input, keys, stated.source(), binding);
        } else if (ownMatch.isPresent()) {
            return Members.matched(ownMatch.get(), stated.source(), binding, binding);
        }
        Phrase name = input.relation();
        var other = binding.declaration(name);
        if (other.isPresent() && other.get().getKey() instanceof MatchDeclaration match) {
            if (!input.key().isEmpty()) {
                throw name.error("The KEY of a match's input is given in the match.");
            }
            return Members.matched(match, stated.source(), other.get().getValue(), binding);
        }
        // An unknown name fails here, with the names that are like it.
        binding.rows(name);
        throw name.error("This is no match. Say which of its rows are duplicates, with BY (columns) or SIMILARITY.");
    }
}
