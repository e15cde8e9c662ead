package dev.weft.cleaning.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * An edit, and how it fared on a column's answers. Either it is a rule of the column or the corrections that it explains
 * were accidents: one correction leaves that open, and each further one that it predicts is strong evidence.
 */
final class LearnedEdit {
    /** The odds of a rule after one correction, where the edit makes a value no more usual than it was. */
    private static final double ODDS_AFTER_ONE = 0.1;

    private static final double PER_PREDICTION = 40;
    private static final double PER_CONTRADICTION = 0.1;

    /** The most that the odds gain where the edit makes a rare value or shape a common one. */
    private static final double MOST_FOR_FIT = 30;

    /** What an answer counts for that has another shape than the value judged. */
    private static final double OTHER_SHAPE = 0.85;

    /** What corrections in other columns count for, together at most. */
    private static final double OTHER_COLUMNS = 1.5;

    /** However many slips were corrected, some rare values are rightly spelt much like common ones. */
    private static final double SLIPS_AMONG_NEAR_MISSES = 0.8;

    private enum Outcome {
        MENDED,
        WRONG_OTHERWISE,
        RIGHT
    }

    private record Use(String was, String shape, Outcome outcome) {}

    private final Edit edit;
    private final ColumnCounts column;
    private final List<Use> uses = new ArrayList<>();
    private final double borrowed;
    private final double prior;
    private final Example origin;

    /** @param elsewhere the corrections in other columns that the edit explains */
    LearnedEdit(Edit edit, Example origin, List<Example> examples, int elsewhere, ColumnCounts column) {
        this.edit = edit;
        this.origin = origin;
        this.column = column;
        this.borrowed = Math.min(OTHER_COLUMNS, elsewhere / 2.0);
        examples.forEach(this::tryOn);
        // Among many corrections of other kinds, a few are bound to be alike by chance.
        long unexplained = examples.stream().filter(Example::isCorrection).count() - count(Outcome.MENDED);
        this.prior = ODDS_AFTER_ONE / (1 + unexplained / 5.0);
    }

    private void tryOn(Example example) {
        String was = example.was();
        String value = example.value();
        String edited = was == null ? null : apply(was);
        boolean mends = Objects.equals(edited, value);
        if (was != null && !was.equals(edited)) {
            Outcome miss = example.isCorrection() ? Outcome.WRONG_OTHERWISE : Outcome.RIGHT;
            uses.add(new Use(was, ValueShape.of(was), mends ? Outcome.MENDED : miss));
        }
        // A value that the user gave is right as well. Only a swap of parts is expected to change its own result.
        boolean swaps = mends && (edit instanceof Rearrange || edit instanceof Reformat);
        if (example.isCorrection() && value != null && !swaps && !apply(value).equals(value)) {
            uses.add(new Use(value, ValueShape.of(value), Outcome.RIGHT));
        }
    }

    private String apply(String value) {
        return value.length() > Edits.LONGEST ? value : edit.apply(value, column);
    }

    /** The corrections that it predicts, less the right values that it would spoil. */
    long merit() {
        return count(Outcome.MENDED) - count(Outcome.RIGHT);
    }

    private long count(Outcome outcome) {
        return uses.stream().filter(use -> use.outcome() == outcome).count();
    }

    Opinion judge(String value, String shape) {
        String edited = apply(value);
        if (edited.equals(value)) {
            return Opinion.NONE;
        }
        double mended = weight(Outcome.MENDED, value, shape, OTHER_SHAPE);
        // An edit that has mended values of this shape may be meant for this shape alone.
        double elsewhere = weight(Outcome.MENDED, value, shape, 0) > 0 ? OTHER_SHAPE / 4 : OTHER_SHAPE;
        double otherwise = weight(Outcome.WRONG_OTHERWISE, value, shape, elsewhere);
        double right = weight(Outcome.RIGHT, value, shape, elsewhere);
        double fit = Math.max(
                column.ratio(ValueShape.of(edited), shape), column.count(edited) / Math.max(1.0, column.count(value)));
        // Other columns speak only for values that are out of place in this one.
        double support = mended + (fit > 2 ? borrowed : 0);
        if (support == 0) {
            return Opinion.NONE;
        }
        double isRule = Opinion.chance(prior
                * Math.max(1, Math.min(MOST_FOR_FIT, fit / 2))
                * Math.pow(PER_PREDICTION, Math.min(support - 1, 50))
                * Math.pow(PER_CONTRADICTION, Math.min(right, 50)));
        double error = isRule * (support + otherwise + 0.97) / (support + otherwise + right + 1);
        error *= edit instanceof Edit.Respell ? SLIPS_AMONG_NEAR_MISSES : 1;
        String why = "like '" + origin.was() + "', which was corrected to '" + origin.value() + "'";
        double fitting = (support + 0.9) / (support + otherwise + 1);
        return new Opinion(error, why, edited, error * fitting * edit.certainty(value, edited, column));
    }

    /** Answers on one value show that the edit holds for that value. For other values they count once. */
    private double weight(Outcome outcome, String value, String shape, double otherShape) {
        List<Use> such = uses.stream().filter(use -> use.outcome() == outcome).toList();
        return such.stream().filter(use -> use.was().equals(value)).count()
                + such.stream()
                        .filter(use -> !use.was().equals(value))
                        .distinct()
                        .mapToDouble(use -> use.shape().equals(shape) ? 1 : otherShape)
                        .sum();
    }
}
