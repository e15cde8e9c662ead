package dev.weft.cleaning.answer;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Spells a value so that it is the same in any format that its table may be saved in: {@code 1.50} is {@code 1.5},
 * {@code true} is {@code 1}, midnight is its date, and empty text is NULL. Histories hold hashes of these spellings, so
 * they must never change.
 */
public final class Portable {
    private static final int LONGEST = 80;
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+");
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[ T](\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?)(?:Z|\\+00(?::00)?)?");

    private Portable() {}

    public static @Nullable String text(@Nullable String value) {
        if (value == null || value.isEmpty()) {
            return null;
        } else if (value.equalsIgnoreCase("true")) {
            return "1";
        } else if (value.equalsIgnoreCase("false")) {
            return "0";
        } else if (value.length() > LONGEST || !(Character.isDigit(value.charAt(0)) || value.charAt(0) == '-')) {
            return value;
        }
        Matcher moment = MOMENT.matcher(value);
        if (moment.matches()) {
            String time = withoutLastZeros(moment.group(2));
            return moment.group(1) + (time.equals("00:00:00") ? "" : " " + time);
        }
        return NUMBER.matcher(value).matches() ? withoutLastZeros(value) : value;
    }

    private static String withoutLastZeros(String number) {
        return number.contains(".") ? StringUtils.stripEnd(StringUtils.stripEnd(number, "0"), ".") : number;
    }
}
