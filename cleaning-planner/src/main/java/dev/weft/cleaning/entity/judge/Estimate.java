package dev.weft.cleaning.entity.judge;

import java.util.Locale;

/** A share, and the interval that should hold the true one nine times in ten. */
public record Estimate(double value, double low, double high) {
    /** Such as "0.94 (0.90 to 0.97)", with the interval rounded outwards. */
    public String describe() {
        return String.format(
                Locale.ROOT, "%.2f (%.2f to %.2f)", value, Math.floor(low * 100) / 100, Math.ceil(high * 100) / 100);
    }
}
