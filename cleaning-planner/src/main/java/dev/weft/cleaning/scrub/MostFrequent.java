package dev.weft.cleaning.scrub;

import static dev.weft.cleaning.scrub.Formulas.and;
import static dev.weft.cleaning.scrub.Formulas.isTrue;
import static dev.weft.cleaning.scrub.Formulas.not;
import static dev.weft.cleaning.scrub.Formulas.refusal;

import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Gives a dependent cell its group's most frequent value, with that value's share as the confidence. */
public record MostFrequent(int column) implements Repair {
    public static MostFrequent of(Constraint constraint) {
        if (!(constraint instanceof Dependency dependency)
                || dependency.retained().isPresent()) {
            throw refusal("MOST_FREQUENT repairs a DEPENDS rule that has no RETAIN.");
        }
        return new MostFrequent(dependency.dependent());
    }

    @Override
    public ImmutableBitSet writes() {
        return ImmutableBitSet.of(column);
    }

    @Override
    public RexNode apply(Attempt attempt) {
        Vote.Winner winner = ((Vote) attempt.judgement()).winner();
        RexNode tied = and(attempt.open(), isTrue(winner.isTied()));
        attempt.rows().set(column, and(attempt.open(), not(tied)), winner.value(), winner.share());
        return tied;
    }
}
