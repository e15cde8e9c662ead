package dev.weft.adapters.inference;

import dev.weft.adapters.inference.Notation.DateOrder;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A date as people write it, perhaps with a time: three numbers in the order in which they stand.
 *
 * @param order their order, where the spelling shows it
 * @param dashed whether dashes part them, as they do where the year comes first
 */
record DateText(
        int first,
        int second,
        int third,
        @Nullable DateOrder order,
        boolean shortYear,
        boolean dashed,
        @Nullable ClockText clock) {
    private static final int SHORTEST = "1/2/24".length();
    private static final int FEWEST_DIGITS = 3;
    private static final int CENTURY = 100;
    private static final Pattern NUMBERED =
            Pattern.compile("(\\d{4}|\\d\\d?)([/-]|\\. ?)(\\d\\d?)\\2(\\d{4}|\\d\\d?)(?!\\d)");
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
    private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
    private static final List<Pattern> NAMED = Stream.of(
                    DAY + "[ /-]?" + MONTH + ",?[ /-]?(?<year>\\d{4})",
                    DAY + "[ /-]" + MONTH + "[ /-](?<year>\\d\\d)(?!:)",
                    MONTH + "[ /-]" + DAY + "(?:, ?|[ /-])(?<year>\\d{4})",
                    "(?<year>\\d{4})[ /-]" + MONTH + "[ /-]" + DAY)
            .map(date -> Pattern.compile(WEEKDAY + date + "(?!\\d)", Pattern.CASE_INSENSITIVE))
            .toList();
    private static final Pattern BEFORE_TIME = Pattern.compile(",? at |,? +|[T:]");
    private static final List<String> MONTHS =
            Stream.of(Month.values()).map(Month::name).toList();

    static @Nullable DateText parse(String text) {
        if (text.length() < SHORTEST || text.length() > Spelling.LONGEST_VALUE) {
            return null;
        }
        if (Spelling.isDigit(text.charAt(0))) {
            Matcher parts = NUMBERED.matcher(text);
            if (parts.lookingAt()) {
                return numbered(parts, text.substring(parts.end()));
            }
        }
        if (hasDigitAndMonth(text)) {
            for (Pattern spelling : NAMED) {
                Matcher parts = spelling.matcher(text);
                if (parts.lookingAt()) {
                    return named(parts, text.substring(parts.end()));
                }
            }
        }
        return null;
    }

    /** A date, timestamp or instant; {@link Spelling.Mark#WORDS} if the calendar has no such day. */
    Object value(DateOrder assumed, int firstYear) {
        DateOrder used = order != null ? order : assumed;
        int written = used == DateOrder.YEAR_FIRST ? first : third;
        int year = shortYear ? firstYear + Math.floorMod(written - firstYear, CENTURY) : written;
        int month = used == DateOrder.MONTH_FIRST ? first : second;
        int day = switch (used) {
            case DAY_FIRST -> first;
            case MONTH_FIRST -> second;
            case YEAR_FIRST -> third;
        };
        if (year < 1
                || month < 1
                || month > MONTHS.size()
                || !YearMonth.of(year, month).isValidDay(day)) {
            return Spelling.Mark.WORDS;
        }
        LocalDate date = LocalDate.of(year, month, day);
        return clock == null ? date : clock.on(date);
    }

    private static @Nullable DateText numbered(Matcher parts, String rest) {
        int firstDigits = parts.end(1) - parts.start(1);
        int thirdDigits = parts.end(4) - parts.start(4);
        boolean yearFirst = firstDigits == 4;
        boolean padded = firstDigits > 1 && parts.end(3) - parts.start(3) == 2 && thirdDigits > 1;
        // 1.2.10 and 2024.1.5 are versions, and 1-2-10 is a record of wins.
        if ((yearFirst ? thirdDigits == 4 : thirdDigits == 1)
                || (thirdDigits < 4 && !padded && parts.group(2).startsWith("."))
                || (thirdDigits < 4 && !padded && !yearFirst && parts.group(2).equals("-"))) {
            return null;
        }
        ClockText clock = clock(rest);
        return clock == null && !rest.isEmpty()
                ? null
                : new DateText(
                        Integer.parseInt(parts.group(1)),
                        Integer.parseInt(parts.group(3)),
                        Integer.parseInt(parts.group(4)),
                        yearFirst ? DateOrder.YEAR_FIRST : null,
                        !yearFirst && thirdDigits == 2,
                        parts.group(2).equals("-"),
                        clock);
    }

    private static @Nullable DateText named(Matcher parts, String rest) {
        String name = parts.group("month").toUpperCase(Locale.ROOT);
        int month = 0;
        while (month < MONTHS.size() && !MONTHS.get(month).startsWith(name)) {
            month++;
        }
        ClockText clock = clock(rest);
        return month == MONTHS.size() || (clock == null && !rest.isEmpty())
                ? null
                : new DateText(
                        Integer.parseInt(parts.group("day")),
                        month + 1,
                        Integer.parseInt(parts.group("year")),
                        DateOrder.DAY_FIRST,
                        parts.group("year").length() == 2,
                        false,
                        clock);
    }

    private static @Nullable ClockText clock(String rest) {
        if (rest.isEmpty()) {
            return null;
        }
        Matcher gap = BEFORE_TIME.matcher(rest);
        return gap.lookingAt() ? ClockText.parse(rest.substring(gap.end())) : null;
    }

    /** Spares nearly all text the patterns. */
    private static boolean hasDigitAndMonth(String text) {
        int digits = 0;
        for (int i = 0; i < text.length() && digits < FEWEST_DIGITS; i++) {
            digits += Spelling.isDigit(text.charAt(i)) ? 1 : 0;
        }
        for (int i = 0; digits == FEWEST_DIGITS && i + 2 < text.length(); i++) {
            if (text.charAt(i) >= 'A' && (i == 0 || text.charAt(i - 1) < 'A')) {
                char initial = Character.toUpperCase(text.charAt(i));
                for (String month : MONTHS) {
                    if (month.charAt(0) == initial && text.regionMatches(true, i, month, 0, 3)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
