package dev.weft.adapters.inference;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value that a piece of text spells. Only spellings with one possible meaning count. */
public final class Spelling {
    /** What text is when it spells no value. */
    public enum Mark {
        /** Nothing but spaces. */
        BLANK,
        /** A way to write "missing". */
        MISSING,
        /** Digits that a number would not give back: a leading zero, a phone's plus, or too many. */
        CODE,
        WORDS
    }

    private static final Set<String> MISSING = Set.of(
            "n/a", "na", "n.a.", "#n/a", "null", "(null)", "\\n", "nil", "none", "nan", "-", "--", "–", "—", "?");
    private static final int LONGEST_WORD = 6;
    static final int LONGEST_VALUE = 64;
    private static final int SHORTEST_PHONE_NUMBER = 7;
    private static final int SAFE_LONG_DIGITS = 18;
    private static final String TIME = "(\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6}0{0,3})?)?)";
    private static final Pattern MOMENT =
            Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)(?:[T ]" + TIME + " ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?");
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,6})?");
    private static final Pattern FRACTION = Pattern.compile("[+-]?(?:\\d+|\\d*\\.\\d+)(?:[eE][+-]?\\d{1,3})?");

    private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private Spelling() {}

    /** Returns a {@link Mark}, or a value of one of the classes that {@code DataType.Kind} names. */
    public static Object read(String stored) {
        String text = stored.strip();
        if (text.isEmpty()) {
            return Mark.BLANK;
        }
        if (text.length() > LONGEST_VALUE) {
            return text.chars().allMatch(Spelling::isDigit) ? Mark.CODE : Mark.WORDS;
        }
        char first = text.charAt(0);
        int start = first == '-' || first == '+' ? 1 : 0;
        int end = start;
        while (end < text.length() && isDigit(text.charAt(end))) {
            end++;
        }
        if (end == text.length()) {
            return end == start ? word(text) : integer(text, start);
        }
        return switch (text.charAt(end)) {
            case '.', 'e', 'E' -> fraction(text, start, end);
            case '-', ':' -> end == start ? word(text) : moment(text);
            default -> word(text);
        };
    }

    /** Whether the text is just what some uuid prints as. */
    public static boolean isUuid(String text) {
        return UUID.matcher(text).matches();
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static Object word(String text) {
        if (text.length() > LONGEST_WORD) {
            return Mark.WORDS;
        }
        String word = text.toLowerCase(Locale.ROOT);
        if (word.equals("true") || word.equals("false")) {
            return word.equals("true");
        }
        return MISSING.contains(word) ? Mark.MISSING : Mark.WORDS;
    }

    private static Object integer(String text, int start) {
        int digits = text.length() - start;
        if ((digits > 1 && text.charAt(start) == '0') || (text.charAt(0) == '+' && digits >= SHORTEST_PHONE_NUMBER)) {
            return Mark.CODE;
        }
        if (digits > SAFE_LONG_DIGITS && new BigDecimal(text).toBigInteger().bitLength() >= Long.SIZE) {
            return Mark.CODE;
        }
        return Long.parseLong(text);
    }

    private static Object fraction(String text, int start, int endOfWholePart) {
        int point = endOfWholePart;
        boolean plain =
                text.charAt(point) == '.' && point + 1 < text.length() && areDigits(text, point + 1, text.length());
        if (!plain && !FRACTION.matcher(text).matches()) {
            return Mark.WORDS;
        }
        return endOfWholePart - start > 1 && text.charAt(start) == '0' ? Mark.CODE : new BigDecimal(text);
    }

    private static boolean areDigits(String text, int start, int end) {
        int at = start;
        while (at < end && isDigit(text.charAt(at))) {
            at++;
        }
        return at == end;
    }

    /** Whether the text is as long as the shape, with a digit for each 0 in it and its other characters as they are. */
    private static boolean hasShape(String text, String shape) {
        if (text.length() != shape.length()) {
            return false;
        }
        for (int i = 0; i < shape.length(); i++) {
            if (shape.charAt(i) == '0' ? !isDigit(text.charAt(i)) : text.charAt(i) != shape.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static int digits(String text, int start, int count) {
        return Integer.parseInt(text, start, start + count, 10);
    }

    private static Object moment(String text) {
        try {
            // The commonest spellings are spared the pattern, which takes several times as long.
            boolean timed = hasShape(text, "0000-00-00 00:00:00") || hasShape(text, "0000-00-00T00:00:00");
            if ((timed || hasShape(text, "0000-00-00")) && !text.startsWith("0000")) {
                LocalDate day = LocalDate.of(digits(text, 0, 4), digits(text, 5, 2), digits(text, 8, 2));
                return timed ? day.atTime(digits(text, 11, 2), digits(text, 14, 2), digits(text, 17, 2)) : day;
            }
            Matcher parts = MOMENT.matcher(text);
            if (!parts.matches()) {
                return TIME_OF_DAY.matcher(text).matches() ? LocalTime.parse(text) : Mark.WORDS;
            }
            LocalDate date = LocalDate.of(
                    Integer.parseInt(parts.group(1)),
                    Integer.parseInt(parts.group(2)),
                    Integer.parseInt(parts.group(3)));
            if (date.getYear() == 0) {
                return Mark.WORDS;
            }
            if (parts.group(4) == null) {
                return date;
            }
            LocalDateTime local = date.atTime(LocalTime.parse(parts.group(4)));
            String zone = parts.group(5);
            return zone == null ? local : local.toInstant(zone.equals("UTC") ? ZoneOffset.UTC : ZoneOffset.of(zone));
        } catch (DateTimeException notOnTheCalendar) {
            return Mark.WORDS;
        }
    }
}
