package dev.weft.mediator.declare.match;

import dev.weft.cleaning.match.Match;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.sql.syntax.Clauses;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;

/** The body of {@code CREATE MATCH}, written by hand or learned. It puts rows into clusters, which a fusion can merge. */
public interface MatchDeclaration extends Declaration {
    static MatchDeclaration parse(Clauses clauses) {
        Sides sides = Sides.parse(MatchInput.first(clauses), clauses);
        return clauses.accept("learn")
                ? new LearnedDeclaration(sides, clauses)
                : new WrittenDeclaration(sides, clauses);
    }

    /** Parses what follows the first input of a match that has no name of its own, and so can have no labels. */
    static MatchDeclaration written(MatchInput left, Clauses clauses) {
        Sides sides = Sides.parse(left, clauses);
        if (clauses.at("learn")) {
            throw clauses.here()
                    .error("A match that learns needs a name, which its labels belong to."
                            + " Make it with CREATE MATCH, and write its name after ON.");
        }
        return new WrittenDeclaration(sides, clauses);
    }

    Sides sides();

    /** Its inputs with their row ids, its clusters, and the columns that are equal throughout a cluster. */
    Match match(Binding binding);

    /**
     * Every pair of every cluster, alone or with the columns of both rows.
     *
     * @param reader is shown a learned match when the plan has read its rows
     */
    default RelNode pairsOfClusters(boolean withColumns, Binding binding, Consumer<LearnedMatch> reader) {
        return sides().pairs(match(binding).pairsOfClusters(), withColumns, binding);
    }

    @Override
    default List<String> parts(Binding binding) {
        return List.of("", "pairs", "clusters");
    }

    @Override
    default RelNode bind(String part, Binding binding) {
        Match match = match(binding);
        return part.equals("clusters") ? match.clusters() : sides().pairs(match.pairs(), !part.isEmpty(), binding);
    }
}
