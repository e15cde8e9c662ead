package dev.weft.web.page.curation;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** Numbers as these pages show them. */
public final class Figures {
    private Figures() {}

    public static String number(double value) {
        return format("#,##0.##", value);
    }

    /** As in "1,200 pairs". */
    public static String count(double value, String thing) {
        return number(value) + " " + thing + (number(value).equals("1") ? "" : "s");
    }

    public static String percent(double share) {
        return format("0%", share);
    }

    /** For a share that moves in small steps. */
    public static String finePercent(double share) {
        return format("0.00%", share);
    }

    private static String format(String pattern, double value) {
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }
}
