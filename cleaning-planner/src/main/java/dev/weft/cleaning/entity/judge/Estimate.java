package dev.weft.cleaning.entity.judge;

import java.util.Locale;

/** A share, and the interval that should hold the true one nine times in ten. Its ends are whole hundredths. */
public record Estimate(double value, double low, double high) {
    /** Such as "0.94 (0.90 to 0.97)". */
    public String describe() {
        return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", value, low, high);
    }
}
