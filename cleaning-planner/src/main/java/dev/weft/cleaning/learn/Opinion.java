package dev.weft.cleaning.learn;

import org.jspecify.annotations.Nullable;

/**
 * What is thought of one cell.
 *
 * @param error the chance that it is wrong
 * @param confidence the chance that the suggestion, which may be NULL, is the right value; 0 where there is none
 */
record Opinion(double error, String why, @Nullable String suggestion, double confidence) {
    static final Opinion NONE = new Opinion(0, "", null, 0);

    /** The graver doubt, with the surer suggestion. */
    Opinion or(Opinion other) {
        Opinion graver = other.error > error ? other : this;
        Opinion surer = other.confidence > confidence ? other : this;
        return new Opinion(graver.error, graver.why, surer.suggestion, surer.confidence);
    }

    Opinion times(double factor) {
        return new Opinion(error * factor, why, suggestion, confidence * factor);
    }

    static double chance(double odds) {
        return 1 - 1 / (1 + odds);
    }
}
