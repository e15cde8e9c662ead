package dev.weft.web.page;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.util.Locale;

/** Numbers as all pages show them. */
public final class Figures {
    private static final double MORE_LIKELY_WRONG = 0.5;
    private static final double DOUBTFUL = 0.9;

    private Figures() {}

    public static String number(Number value) {
        return new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }

    /** As in "1 row" and "1,200 rows". */
    public static String count(Number value, String noun) {
        return number(value) + " " + noun + (number(value).equals("1") ? "" : noun.endsWith("ch") ? "es" : "s");
    }

    /** To a tenth of a percent. */
    public static String percent(double share) {
        return percent(share, 1);
    }

    /** Only all is 100%, and only none is 0%. */
    public static String percent(double share, int decimals) {
        BigDecimal step = BigDecimal.ONE.movePointLeft(decimals);
        BigDecimal rounded = BigDecimal.valueOf(share).movePointRight(2).setScale(decimals, RoundingMode.HALF_UP);
        if (share > 0 && rounded.signum() == 0) {
            return "<" + step.toPlainString() + "%";
        }
        BigDecimal shown = share < 1 ? rounded.min(BigDecimal.valueOf(100).subtract(step)) : rounded;
        return shown.stripTrailingZeros().toPlainString() + "%";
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
