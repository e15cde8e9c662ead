package dev.weft.cleaning.match;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.entity.data.Corpus;
import java.util.List;

/**
 * The rows of a learned match as its learner sees them.
 *
 * @param ids the row id of each record, as text
 * @param ranks each record's place in the order of side and id, by which the lesser row of a pair is the left
 */
public record Identified(Corpus corpus, List<String> ids, List<Long> ranks) {
    /** Reads the inputs of a learned match. */
    public static Identified of(Match match, PlanRunner runner) {
        Records records = Records.all(match);
        LearnedPairs pairs = new LearnedPairs(records);
        return pairs.read(records.hold(runner), runner);
    }
}
