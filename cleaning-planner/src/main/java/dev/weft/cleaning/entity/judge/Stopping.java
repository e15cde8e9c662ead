package dev.weft.cleaning.entity.judge;

import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.entity.judge.Advice.Kind;
import java.util.Locale;

/** Says whether more answers are worth a person's time, from what the latest ones did. */
public final class Stopping {
    /** How many answers count as the latest. */
    public static final int RECENT = 40;

    /** The share of the result that they must have changed. It comes to a quarter of a point of F1. */
    private static final double WORTH = 0.005;

    private Stopping() {}

    /**
     * @param gain how many pairs the latest answers have changed
     * @param isUnrelated whether the rows have next to nothing in common
     */
    static Advice advice(MatchOutcome outcome, double gain, boolean isUnrelated) {
        int answers = outcome.labels().size();
        int candidates = outcome.chances().pairs().size();
        long answered = outcome.labels().stream()
                .filter(label -> outcome.chances().pairs().indexOf(label) >= 0)
                .count();
        if (answered == candidates) {
            return new Advice(
                    Kind.NOTHING_TO_ASK,
                    candidates == 0
                            ? "There is nothing to ask: no two rows are at all alike."
                            : "There is nothing more to ask: every pair that is at all alike has an answer.");
        }
        if (answers >= outcome.terms().budget()) {
            return new Advice(
                    Kind.BUDGET_SPENT,
                    String.format(
                            Locale.ROOT,
                            "The budget of labels is spent: it is %,d. A higher BUDGET allows more, and keeps these.",
                            outcome.terms().budget()));
        }
        if (isUnrelated) {
            return new Advice(
                    Kind.MORE_WILL_NOT_HELP,
                    "Labels will probably not help. Check that these are the tables that you meant.");
        }
        if (answers <= RECENT) {
            return new Advice(
                    Kind.MORE_WILL_HELP,
                    answers < Estimator.FEWEST
                            ? "How good the result is stays unknown until about " + Estimator.FEWEST
                                    + " pairs are labelled."
                            : "More labels should help: there are too few yet to tell whether the result has settled.");
        }
        long changed = Math.round(gain);
        return gain >= Math.max(1, WORTH * outcome.result().pairs().size())
                ? new Advice(
                        Kind.MORE_WILL_HELP,
                        "More labels should help: the last " + RECENT + " changed about "
                                + Plurals.grouped(changed, "pair") + ".")
                : new Advice(
                        Kind.MORE_WILL_NOT_HELP,
                        "More labels will probably not help: the last " + RECENT + " hardly changed the result.");
    }
}
