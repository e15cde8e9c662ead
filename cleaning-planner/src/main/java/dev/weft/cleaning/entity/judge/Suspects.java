package dev.weft.cleaning.entity.judge;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.decide.Decider;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** Finds the answers and the open pairs that are most likely to be wrong. */
final class Suspects {
    private static final int MOST = 50;
    private static final double LEAST_DOUBT = 0.1;

    /** The share of answers that people get wrong, against which a model must prevail. */
    private static final double SLIPS = 0.05;

    private static final double LEAST_DOUBT_OF_A_PERSON = 0.2;

    private static final Comparator<Suspect> GREATEST_FIRST =
            Comparator.comparingDouble(Suspect::doubt).reversed();

    private record Open(int left, int right, float chance, double nearness) {}

    private Suspects() {}

    /** @param conflicts the answers of no whose records a chain of yeses connects */
    static List<Suspect> ofAnswers(List<Label> conflicts, List<HeldOut> heldOut) {
        Stream<Suspect> contradicted = conflicts.stream()
                .map(label -> of(
                        label,
                        Decider.EVEN,
                        "It was answered no, but answers of yes connect its rows, so one of them is wrong."));
        Stream<Suspect> surprising = heldOut.stream()
                .filter(held -> held.isWrong() && !conflicts.contains(held.label()))
                .map(Suspects::of)
                .filter(suspect -> suspect.doubt() >= LEAST_DOUBT_OF_A_PERSON)
                .sorted(GREATEST_FIRST);
        return Stream.concat(contradicted, surprising).toList();
    }

    static List<Suspect> ofOpenPairs(MatchOutcome outcome, ErrorCurve inside, ErrorCurve outside) {
        return Stream.concat(of(outcome, true, inside), of(outcome, false, outside))
                .filter(suspect -> suspect.doubt() >= LEAST_DOUBT)
                .sorted(GREATEST_FIRST)
                .limit(MOST)
                .toList();
    }

    private static Suspect of(HeldOut held) {
        boolean same = held.label().same();
        double opposite = same ? 1 - held.chance() : held.chance();
        return of(
                held.label(),
                SLIPS * opposite / (SLIPS * opposite + (1 - SLIPS) * (1 - opposite)),
                same
                        ? "It was answered yes, but all else that is known says no."
                        : "It was answered no, but all else that is known says yes.");
    }

    private static Suspect of(Label label, double doubt, String why) {
        return new Suspect(label.left(), label.right(), label.same(), true, doubt, why);
    }

    private static Stream<Suspect> of(MatchOutcome outcome, boolean matched, ErrorCurve curve) {
        Comparator<Open> byNearness = Comparator.comparingDouble(Open::nearness);
        PriorityQueue<Open> nearest = new PriorityQueue<>(byNearness);
        outcome.forEachOpen(matched, (left, right, chance) -> {
            double nearness = matched ? -chance : chance;
            if (nearest.size() < MOST || nearness > nearest.element().nearness()) {
                nearest.add(new Open(left, right, chance, nearness));
                if (nearest.size() > MOST) {
                    nearest.remove();
                }
            }
        });
        return nearest.stream()
                .sorted(byNearness.reversed())
                .map(pair -> new Suspect(
                        pair.left(),
                        pair.right(),
                        matched,
                        false,
                        doubt(pair, matched, curve),
                        why(outcome, pair, matched)));
    }

    /** The lesser of the model's doubt and the curve's. */
    private static double doubt(Open pair, boolean matched, ErrorCurve curve) {
        return Math.min(matched ? 1 - pair.chance() : pair.chance(), curve.doubt(pair.chance()));
    }

    private static String why(MatchOutcome outcome, Open pair, boolean matched) {
        if (matched != (pair.chance() > Decider.EVEN)) {
            return Reasons.ofPair(outcome, pair.left(), pair.right(), false);
        }
        return matched
                ? "It is among the least likely pairs of the result."
                : "It is among the likeliest pairs that were left out.";
    }
}
