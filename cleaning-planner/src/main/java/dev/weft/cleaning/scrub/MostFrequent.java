package dev.weft.cleaning.scrub;

import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.isTrue;
import static dev.weft.cleaning.scrub.RuleFormulas.not;
import static dev.weft.cleaning.scrub.RuleFormulas.refusal;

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
        GroupVote.Winner winner = ((GroupVote) attempt.judgement()).winner();
        RexNode tied = and(attempt.open(), isTrue(winner.isTied()));
        attempt.rows().set(column, and(attempt.open(), not(tied)), winner.value(), winner.share());
        return tied;
    }
}
