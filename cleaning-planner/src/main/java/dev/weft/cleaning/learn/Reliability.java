package dev.weft.cleaning.learn;

import dev.weft.cleaning.detect.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How far each kind of finding has proved right in each column, against how far the detectors trusted it. */
final class Reliability {
    /** The detectors' own opinion counts as this many answers of each outcome. */
    private static final double PRIOR = 0.7;

    /** What the same kind of finding in other columns counts for: each answer, and all at most. */
    private static final double ELSEWHERE = 0.25;

    private static final double MOST_ELSEWHERE = 2;

    private record Tally(double cases, double expected, double observed) {
        static final Tally NONE = new Tally(0, 0, 0);

        static Tally of(double chance, boolean happened) {
            return new Tally(1, chance, happened ? 1 : 0);
        }

        Tally plus(Tally other, double weight) {
            return new Tally(
                    cases + weight * other.cases,
                    expected + weight * other.expected,
                    observed + weight * other.observed);
        }

        /** Shifts odds by as much as outcomes differed from what was expected. Sure findings are shaken most. */
        double revise(double chance) {
            double sure = Math.min(0.9999, chance);
            double happened = (observed + 2 * PRIOR * sure) / (expected + 2 * PRIOR * sure);
            double failed = (cases - observed + 2 * PRIOR * (1 - sure)) / (cases - expected + 2 * PRIOR * (1 - sure));
            return sure == 0 ? 0 : Opinion.chance(sure / (1 - sure) * happened / failed);
        }
    }

    private record Topic(Finding.Kind kind, boolean ofSuggestions, int column) {}

    private static final int ANY_COLUMN = -1;

    private final Map<Topic, Tally> tallies = new HashMap<>();

    /** Takes what the detectors had said of a cell before it was answered. */
    void add(int column, Finding.Kind kind, Opinion said, Example answer) {
        for (int where : List.of(column, ANY_COLUMN)) {
            count(new Topic(kind, false, where), Tally.of(said.error(), answer.isCorrection()));
            if (answer.isCorrection() && said.confidence() > 0) {
                boolean taken = Objects.equals(said.suggestion(), answer.value());
                count(new Topic(kind, true, where), Tally.of(ifWrong(said), taken));
            }
        }
    }

    private void count(Topic topic, Tally tally) {
        tallies.merge(topic, tally, (earlier, next) -> earlier.plus(next, 1));
    }

    Opinion revise(int column, Finding.Kind kind, Opinion said) {
        if (said.error() == 0) {
            return said;
        }
        double error = tally(kind, false, column).revise(said.error());
        return new Opinion(
                error,
                said.why(),
                said.suggestion(),
                error * tally(kind, true, column).revise(ifWrong(said)));
    }

    /** The chance that the suggestion is right, if the cell is wrong. */
    private static double ifWrong(Opinion said) {
        return Math.min(1, said.confidence() / said.error());
    }

    private Tally tally(Finding.Kind kind, boolean ofSuggestions, int column) {
        Tally own = tallies.getOrDefault(new Topic(kind, ofSuggestions, column), Tally.NONE);
        Tally others = tallies.getOrDefault(new Topic(kind, ofSuggestions, ANY_COLUMN), Tally.NONE)
                .plus(own, -1);
        return own.plus(others, Math.min(ELSEWHERE, MOST_ELSEWHERE / Math.max(1, others.cases())));
    }
}
