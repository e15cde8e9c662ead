package dev.weft.index;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.WeftException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A range as users type it, {@code LO..HI}. Both ends belong to it, an end such as a month with all its days, and
 * either may be left out. Years have two readings: as numbers and as dates.
 */
public final class Range {
    private static final int FIRST_LIKELY_YEAR = 1600;
    private static final int LAST_LIKELY_YEAR = 2200;
    private static final int LONGEST_TEXT = 200;
    private static final double DAY = Duration.ofDays(1).toSeconds();
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?((\\d+|[1-9]\\d{0,2}(,\\d{3})+)(\\.\\d+)?|\\.\\d+)(E[-+]?\\d+)?");
    private static final Pattern MONTH = Pattern.compile("\\d{4}-\\d\\d");
    private static final String CLOCK = "(?<clock>\\d\\d?:\\d\\d(?<seconds>:\\d\\d(?<fraction>\\.\\d{1,9})?)?)";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern MOMENT =
            Pattern.compile("(?<day>\\d{4}-\\d\\d-\\d\\d)([T ]" + CLOCK + " ?(?<zone>Z|[-+]\\d\\d(:?\\d\\d)?)?)?");

    /** What the positions of a column's values stand for. */
    enum Scale {
        NUMBER,
        /** Numbers that are years, which ranges of dates find too. */
        YEAR,
        DATE,
        TIME_OF_DAY
    }

    /** The positions from one to another, both included. */
    record Stretch(double from, double to) {}

    private final Map<Scale, Stretch> readings = new EnumMap<>(Scale.class);

    private Range() {}

    /** Reads a range, or fails with what is wrong with it. */
    public static Range parse(String typed) {
        if (typed.length() > LONGEST_TEXT) {
            throw invalidArgument("A range has at most " + LONGEST_TEXT + " characters.");
        }
        int dots = typed.indexOf("..");
        if (dots < 0 || dots != typed.lastIndexOf("..")) {
            throw wrong(typed, "write it as LO..HI, such as 10..20, 2020-01-01.. or ..0");
        }
        String low = typed.substring(0, dots).strip();
        String high = typed.substring(dots + 2).strip();
        if (low.isEmpty() && high.isEmpty()) {
            throw wrong(typed, "give at least one end, as in 10.. or ..20");
        }
        Map<Scale, Stretch> from = end(low, typed);
        Map<Scale, Stretch> to = end(high, typed);
        Range range = new Range();
        from.forEach((scale, start) -> {
            Stretch end = to.get(scale);
            if (end != null) {
                range.readings.put(scale, new Stretch(start.from(), end.to()));
            }
        });
        if (range.readings.isEmpty()) {
            throw wrong(typed, "both ends must be numbers, or dates, or times of day");
        }
        if (range.readings.values().stream().anyMatch(stretch -> stretch.from() > stretch.to())) {
            throw wrong(typed, "the lower end comes first, as in " + high + ".." + low);
        }
        range.readYears();
        return range;
    }

    private void readYears() {
        Stretch numbers = readings.get(Scale.NUMBER);
        Stretch dates = readings.get(Scale.DATE);
        if (numbers != null) {
            readings.put(Scale.YEAR, numbers);
            if (!isLikelyYear(numbers.from()) || !isLikelyYear(numbers.to())) {
                readings.remove(Scale.DATE);
            }
        } else if (dates != null) {
            readings.put(Scale.YEAR, new Stretch(yearOf(dates.from()), yearOf(dates.to())));
        }
    }

    private static boolean isLikelyYear(double number) {
        return Double.isInfinite(number) || (number >= FIRST_LIKELY_YEAR && number <= LAST_LIKELY_YEAR);
    }

    private static double yearOf(double position) {
        return Double.isInfinite(position)
                ? position
                : LocalDate.ofEpochDay((long) Math.floor(position / DAY)).getYear();
    }

    /** What one end may mean. */
    private static Map<Scale, Stretch> end(String end, String range) {
        String text = end.toUpperCase(Locale.ROOT).replace('−', '-');
        if (text.isEmpty()) {
            Stretch all = new Stretch(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
            return Map.of(Scale.NUMBER, all, Scale.DATE, all, Scale.TIME_OF_DAY, all);
        }
        if (NUMBER.matcher(text).matches()) {
            double number = Double.parseDouble(text.replace(",", "")) + 0.0;
            if (Double.isInfinite(number)) {
                throw wrong(range, end + " is too large; leave the end out instead");
            }
            Stretch point = new Stretch(number, number);
            if (!text.matches("\\d{4}")) {
                return Map.of(Scale.NUMBER, point);
            }
            LocalDate first = LocalDate.of((int) number, 1, 1);
            return Map.of(Scale.NUMBER, point, Scale.DATE, days(first, first.plusYears(1)));
        }
        try {
            if (MONTH.matcher(text).matches()) {
                LocalDate first = YearMonth.parse(text).atDay(1);
                return Map.of(Scale.DATE, days(first, first.plusMonths(1)));
            }
            Matcher moment = MOMENT.matcher(text);
            if (moment.matches()) {
                return Map.of(Scale.DATE, moment(moment));
            }
            Matcher time = TIME.matcher(text);
            if (time.matches()) {
                return Map.of(Scale.TIME_OF_DAY, clock(time, 0));
            }
        } catch (DateTimeException e) {
            throw wrong(range, "there is no such date or time as " + end);
        }
        throw wrong(range, end + " is neither a number such as -1.5 nor a date such as 2024-03-31 or 2024-03-31T14:30");
    }

    private static Stretch moment(Matcher moment) {
        LocalDate day = LocalDate.parse(moment.group("day"));
        if (moment.group("clock") == null) {
            return days(day, day.plusDays(1));
        }
        String zone = moment.group("zone");
        return clock(
                moment,
                day.toEpochDay() * DAY - (zone == null ? 0 : ZoneOffset.of(zone).getTotalSeconds()));
    }

    private static Stretch clock(Matcher clock, double midnight) {
        String text = clock.group("clock");
        double start = midnight
                + LocalTime.parse(text.charAt(1) == ':' ? "0" + text : text).toNanoOfDay() / 1e9;
        return clock.group("fraction") != null
                ? new Stretch(start, start)
                : new Stretch(start, Math.nextDown(start + (clock.group("seconds") == null ? 60 : 1)));
    }

    private static Stretch days(LocalDate first, LocalDate after) {
        return new Stretch(first.toEpochDay() * DAY, after.toEpochDay() * DAY - 1e-4);
    }

    private static WeftException wrong(String typed, String problem) {
        return invalidArgument("Cannot read the range \"" + typed + "\": " + problem + ".");
    }

    Map<Scale, Stretch> readings() {
        return readings;
    }
}
