package dev.weft.cleaning.entity.judge;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.guess.Guess;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Judges a result by how its model does on labels that it has not seen. */
public final class Judge {
    private Judge() {}

    /**
     * Gives the verdict.
     *
     * @param conflicts the answers of no whose records a chain of yeses connects
     * @param gain how many pairs the {@linkplain Stopping#RECENT latest} answers have changed
     * @param nothing why the guess found no pair, if it found none
     */
    public static MatchVerdict verdict(
            MatchOutcome outcome,
            List<HeldOut> heldOut,
            List<Label> conflicts,
            double gain,
            Optional<Guess.Nothing> nothing) {
        SpotChecks checks = new SpotChecks(outcome.terms().seed());
        double reach = SpotChecks.reach(outcome.chances(), heldOut.size());
        Predicate<HeldOut> isRandom =
                held -> checks.lot(held.label().left(), held.label().right()) < reach;
        ErrorCurve inside = new ErrorCurve(outcome, true, heldOut, isRandom);
        ErrorCurve outside = new ErrorCurve(outcome, false, heldOut, isRandom);
        boolean isEmpty = outcome.result().pairs().size() == 0;
        boolean isKnown = heldOut.size() >= Estimator.FEWEST;
        List<Suspect> doubted = Suspects.ofAnswers(conflicts, isKnown ? heldOut : List.of());
        return new MatchVerdict(
                isKnown && !isEmpty
                        ? Optional.of(Estimator.quality(outcome, inside, outside, doubted))
                        : Optional.empty(),
                Stopping.advice(outcome, gain, isEmpty && nothing.equals(Optional.of(Guess.Nothing.IN_COMMON))),
                Stream.concat(doubted.stream(), Suspects.ofOpenPairs(outcome, inside, outside).stream())
                        .toList(),
                isEmpty ? Optional.of(Reasons.ofEmptiness(outcome, nothing)) : Optional.empty());
    }
}
