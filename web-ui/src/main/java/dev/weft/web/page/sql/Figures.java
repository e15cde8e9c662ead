package dev.weft.web.page.sql;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;

/** Numbers as the SQL page shows them. */
public final class Figures {
    private static final double MORE_LIKELY_WRONG = 0.5;
    private static final double DOUBTFUL = 0.9;

    private Figures() {}

    /** It is 100% only if it is not less. */
    public static String percent(double share) {
        return percent(share, 1);
    }

    static String percent(double share, int decimals) {
        return BigDecimal.valueOf(share)
                        .movePointRight(2)
                        .setScale(decimals, RoundingMode.DOWN)
                        .stripTrailingZeros()
                        .toPlainString()
                + "%";
    }

    public static String whole(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String noun) {
        return whole(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String time(Duration time) {
        return time.toSeconds() == 0
                ? time.toMillis() + " ms"
                : String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }

    /** The class of a score. One suspect hardly moves the mean behind a sum, and still makes it doubtful. */
    public static String mark(double cleanliness, boolean hasSuspects) {
        return cleanliness < MORE_LIKELY_WRONG ? "bad" : hasSuspects || cleanliness < DOUBTFUL ? "doubt" : "good";
    }
}
