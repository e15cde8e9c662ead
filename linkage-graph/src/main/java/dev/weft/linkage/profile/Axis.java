package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;

/**
 * Puts ordered values on a line. A number's position is itself; that of a date or timestamp is the seconds since 1970
 * in UTC; that of a time of day is the seconds since midnight.
 */
public final class Axis {
    private static final int SECONDS_A_DAY = 86_400;
    private static final int DATE_LENGTH = 10;
    private static final int CLOCK_LENGTH = 8;
    private static final Pattern SCIENTIFIC = Pattern.compile("[-+]?\\d+(\\.\\d+)?[eE][-+]?\\d{1,3}");

    private Axis() {}

    static boolean has(DataType type) {
        return type.isNumber() || type.isTemporal() || type.kind() == DataType.Kind.TIME;
    }

    /** The position of a value as Weft prints it, or NaN for a misfit, an infinity or a type with no axis. */
    public static double position(String value, DataType type) {
        if (type.isNumber()) {
            double number = Folding.isNumber(value) || SCIENTIFIC.matcher(value).matches()
                    ? Double.parseDouble(value)
                    : Double.NaN;
            return Double.isFinite(number) ? number + 0.0 : Double.NaN;
        }
        if (type.kind() == DataType.Kind.TIME) {
            return clock(value, 0);
        }
        if (!type.isTemporal() || value.length() < DATE_LENGTH || value.charAt(4) != '-' || value.charAt(7) != '-') {
            return Double.NaN;
        }
        try {
            LocalDate day = LocalDate.of(digits(value, 0, 4), digits(value, 5, 7), digits(value, 8, DATE_LENGTH));
            double time = clock(value, DATE_LENGTH + 1);
            return (double) day.toEpochDay() * SECONDS_A_DAY + (Double.isNaN(time) ? 0 : time);
        } catch (DateTimeException | NumberFormatException misfit) {
            return Double.NaN;
        }
    }

    /** The value at a position. A number with more digits than a position holds gets an exponent. */
    public static String text(double position, DataType type) {
        if (type.isNumber()) {
            BigDecimal number = BigDecimal.valueOf(position).stripTrailingZeros();
            return Math.abs(position) < 0x1p53 && number.scale() < 20 ? number.toPlainString() : number.toString();
        }
        LocalDateTime time = LocalDate.EPOCH.atStartOfDay().plus(Math.round(position * 1000), ChronoUnit.MILLIS);
        String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        return switch (type.kind()) {
            case DATE -> time.toLocalDate().toString();
            case TIME -> clock;
            default -> time.toLocalDate() + " " + clock + (type.kind() == DataType.Kind.TIMESTAMPTZ ? "+00" : "");
        };
    }

    /** The distance between neighbours among whole numbers or dates, and 0 for any other type. */
    public static double step(DataType type) {
        return type.isInteger() ? 1 : type.kind() == DataType.Kind.DATE ? SECONDS_A_DAY : 0;
    }

    private static double clock(String value, int from) {
        int end = value.endsWith("+00") ? value.length() - 3 : value.length();
        if (end < from + CLOCK_LENGTH || !Folding.isNumber(value.substring(from + 6, end))) {
            return Double.NaN;
        }
        try {
            return 3600.0 * digits(value, from, from + 2)
                    + 60.0 * digits(value, from + 3, from + 5)
                    + Double.parseDouble(value.substring(from + 6, end));
        } catch (NumberFormatException misfit) {
            return Double.NaN;
        }
    }

    private static int digits(String value, int from, int to) {
        return Integer.parseInt(value, from, to, 10);
    }
}
