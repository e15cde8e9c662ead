package dev.weft.cleaning.entity.compare;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers and dates out of values. What is neither gives NaN. */
final class Quantities {
    /** One number, with at most a currency, a unit or a bracket around it. */
    private static final Pattern NUMBER =
            Pattern.compile("[^\\d-]{0,4}(-?\\d(?:[\\d.,]{0,30}\\d)?(?:[eE][+-]?\\d{1,2})?)\\D{0,4}");

    private static final Pattern DECIMAL_COMMA = Pattern.compile("[^,]*,\\d{1,2}");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private Quantities() {}

    static double number(@Nullable String value) {
        Matcher number = NUMBER.matcher(value == null ? "" : value);
        if (!number.matches()) {
            return Double.NaN;
        }
        String digits = number.group(1);
        digits = DECIMAL_COMMA.matcher(digits).matches()
                ? digits.replace(".", "").replace(',', '.')
                : digits.replace(",", "");
        return digits.indexOf('.') == digits.lastIndexOf('.') ? Double.parseDouble(digits) : Double.NaN;
    }

    /** Days since 1970, of a date or a timestamp as a cast writes it. */
    static double day(@Nullable String value) {
        Matcher date = DATE.matcher(value == null ? "" : value);
        try {
            return date.lookingAt() ? (double) LocalDate.parse(date.group()).toEpochDay() : Double.NaN;
        } catch (DateTimeException noSuchDay) {
            return Double.NaN;
        }
    }
}
