package dev.weft.adapters.inference;

import com.google.common.base.Strings;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A time of day on a clock of 12 or 24 hours, perhaps with its offset from UTC. */
record ClockText(LocalTime time, @Nullable ZoneOffset offset) {
    private static final Pattern CLOCK = Pattern.compile(
            "(\\d\\d?)(?::(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,6})0{0,3})?)?)?(?:\\h?([ap])\\.?m\\.?)?"
                    + " ?(z|utc|gmt)?([+-]\\d\\d(?::?\\d\\d)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final int NOON = 12;
    private static final int NANOSECOND_DIGITS = 9;

    /** A time with no date, or {@link Spelling.Mark#WORDS}. A bare {@code 3:45} is as likely a length or a score. */
    static Object timeOfDay(String text) {
        int colon = text.indexOf(':');
        ClockText clock = (colon == 1 || colon == 2) && text.length() > "3:45".length() ? parse(text) : null;
        return clock == null || clock.offset != null ? Spelling.Mark.WORDS : clock.time;
    }

    static @Nullable ClockText parse(String text) {
        Matcher parts = CLOCK.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        int hour = Integer.parseInt(parts.group(1));
        String half = parts.group(5);
        if (half == null ? parts.group(2) == null : hour > NOON) {
            return null;
        }
        if (half != null) {
            hour = hour % NOON + (half.equalsIgnoreCase("p") ? NOON : 0);
        }
        String fraction = Strings.padEnd(Strings.nullToEmpty(parts.group(4)), NANOSECOND_DIGITS, '0');
        try {
            return new ClockText(
                    LocalTime.of(hour, number(parts.group(2)), number(parts.group(3)), number(fraction)),
                    parts.group(7) != null
                            ? ZoneOffset.of(parts.group(7))
                            : parts.group(6) != null ? ZoneOffset.UTC : null);
        } catch (DateTimeException notOnTheClock) {
            return null;
        }
    }

    Object on(LocalDate date) {
        return offset == null ? date.atTime(time) : date.atTime(time).toInstant(offset);
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
