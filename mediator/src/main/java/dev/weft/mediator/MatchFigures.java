package dev.weft.mediator;

import dev.weft.cleaning.entity.job.Standing;
import dev.weft.cleaning.entity.judge.Advice;
import dev.weft.cleaning.entity.judge.Estimate;
import dev.weft.cleaning.entity.judge.MatchVerdict;
import dev.weft.mediator.matching.OpenMatch;
import java.util.Optional;

/**
 * Where a learned match stands.
 *
 * @param budget the most labels that it asks for
 * @param precision unknown until some pairs are labelled, as is the recall
 * @param whyEmpty a sentence, if it has no pair
 * @param advice whether to go on, in a sentence or two
 */
public record MatchFigures(
        int labels,
        int budget,
        int pairs,
        Optional<Share> precision,
        Optional<Share> recall,
        Optional<String> whyEmpty,
        String advice,
        boolean isWorthGoingOn) {
    /** An estimate from 0 to 1, and the interval that should hold the truth nine times in ten. */
    public record Share(double value, double low, double high) {}

    static MatchFigures of(OpenMatch match, Standing standing) {
        MatchVerdict verdict = standing.verdict();
        return new MatchFigures(
                match.ballots().labels().size(),
                match.budget(),
                standing.pairs(),
                verdict.quality().map(quality -> share(quality.precision())),
                verdict.quality().map(quality -> share(quality.recall())),
                verdict.whyEmpty(),
                verdict.advice().words(),
                verdict.advice().kind() == Advice.Kind.MORE_WILL_HELP);
    }

    private static Share share(Estimate estimate) {
        return new Share(estimate.value(), estimate.low(), estimate.high());
    }
}
