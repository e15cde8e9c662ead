package dev.weft.cleaning.entity.judge;

import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.List;

/**
 * The result of a match, and what it was decided from.
 *
 * @param chances of the candidates
 */
public record MatchOutcome(
        Corpus corpus,
        MatchTerms terms,
        List<Label> labels,
        ScoredPairs chances,
        Cardinality cardinality,
        ScoredPairs result) {
    /** Hears of one pair. */
    interface Visitor {
        void visit(int left, int right, float chance);
    }

    /** Whether the result has a pair. */
    public boolean has(int one, int other) {
        return result.pairs().indexOf(one, other) >= 0;
    }

    /** Visits the pairs that nobody has answered: those of the result, or else the candidates outside it. */
    void forEachOpen(boolean matched, Visitor visitor) {
        ScoredPairs visited = matched ? result : chances;
        PairList labelled = Label.pairs(labels);
        PairList passed = matched ? labelled : labelled.union(result.pairs());
        for (int at = 0, next = 0; at < visited.pairs().size(); at++) {
            int left = visited.pairs().left(at);
            int right = visited.pairs().right(at);
            long pair = visited.pairs().packed(at);
            while (next < passed.size() && passed.packed(next) < pair) {
                next++;
            }
            if (next == passed.size() || passed.packed(next) != pair) {
                visitor.visit(left, right, visited.score(at));
            }
        }
    }
}
