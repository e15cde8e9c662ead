package dev.weft.cleaning.learn;

import org.jspecify.annotations.Nullable;

/**
 * What is thought of one cell.
 *
 * @param error the chance that it is wrong
 * @param confidence the chance that the suggestion, which may be NULL, is the right value; 0 where there is none
 */
record Verdict(double error, String why, @Nullable String suggestion, double confidence) {
    static final Verdict NONE = new Verdict(0, "", null, 0);

    /** The graver doubt, with the surer suggestion. */
    Verdict or(Verdict other) {
        Verdict graver = other.error > error ? other : this;
        Verdict surer = other.confidence > confidence ? other : this;
        return new Verdict(graver.error, graver.why, surer.suggestion, surer.confidence);
    }

    Verdict times(double factor) {
        return new Verdict(error * factor, why, suggestion, confidence * factor);
    }

    static double chance(double odds) {
        return 1 - 1 / (1 + odds);
    }
}
