package dev.weft.adapters.files.xlsx;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.weft.adapters.inference.Spelling;
import dev.weft.adapters.write.Cell;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's format says that its number means. It never rounds the number to what is shown.
 *
 * @param wholeDigits how many digits a code such as 00501 is padded to
 * @param scale how many decimals are always shown
 */
record NumberStyle(Meaning meaning, int wholeDigits, int scale, boolean from1904) {
    private static final NumberStyle GENERAL = new NumberStyle(Meaning.NUMBER, 0, 0, false);

    /** Excel keeps this many digits. Any further ones are noise from binary arithmetic. */
    private static final MathContext DIGITS = new MathContext(15);

    private static final int MOST_PLAIN_DIGITS = 18;
    private static final long MILLIS_A_DAY = 86_400_000;
    /** Excel counts 29 February 1900, which never was, as this day. */
    private static final int FALSE_LEAP_DAY = 60;

    private static final int DAYS_TO_YEAR_9990 = 2_955_000;
    private static final int DAYS_TO_YEAR_10000 = 2_958_466;
    private static final Pattern LITERALS =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|standard|am/pm|a/p");
    private static final Pattern DECIMALS = Pattern.compile("[^.%e]*\\.(0{1,15})[^%e]*");
    private static final Pattern WHOLE = Pattern.compile("-?\\d{1,38}");

    enum Meaning {
        NUMBER,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION
    }

    /** A format with the same meaning as one that Excel knows by its number alone. */
    static String builtIn(String id) {
        int number = requireNonNullElse(Ints.tryParse(id), 0);
        return switch (number) {
            case 2, 4, 7, 8, 39, 40, 43, 44 -> "0.00";
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> "h:mm";
            case 22, 77 -> "d h";
            case 46, 79 -> "[h]";
            case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 71, 72, 73, 74, 81 -> "d";
            default -> number >= 50 && number <= 58 ? "d" : "";
        };
    }

    static NumberStyle of(String format, boolean from1904) {
        String code =
                LITERALS.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("").split(";", -1)[0];
        boolean time = code.contains("h") || code.contains("s");
        boolean date = code.contains("d") || code.contains("y") || (code.contains("m") && !time);
        if (time || date) {
            Meaning meaning = code.contains("[")
                    ? Meaning.DURATION
                    : !date ? Meaning.TIME : time ? Meaning.TIMESTAMP : Meaning.DATE;
            return new NumberStyle(meaning, 0, 0, from1904);
        }
        Matcher decimals = DECIMALS.matcher(code);
        return new NumberStyle(
                Meaning.NUMBER,
                code.matches("0{2,38}") ? code.length() : 0,
                decimals.matches() ? decimals.group(1).length() : 0,
                from1904);
    }

    /** The style that a cell names by this attribute. */
    static NumberStyle at(List<NumberStyle> styles, String attribute) {
        int index = attribute.isEmpty() ? 0 : Integer.parseInt(attribute);
        return index < styles.size() ? styles.get(index) : GENERAL;
    }

    /** The number that stands for a value in this style, if one reads back as that value. */
    Optional<BigDecimal> store(Cell cell) {
        if (meaning == Meaning.NUMBER) {
            return cell.number().filter(number -> number.stripTrailingZeros().precision() <= DIGITS.getPrecision());
        }
        LocalDate dayZero = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
        Object value = cell.meant();
        LocalDateTime moment = moment(value, dayZero);
        return Optional.ofNullable(moment)
                .map(it -> BigDecimal.valueOf(
                        Duration.between(dayZero.atStartOfDay(), it).toMillis() / (double) MILLIS_A_DAY))
                .filter(days -> Objects.equals(moment, moment(Spelling.read(spell(days.toPlainString())), dayZero)));
    }

    private static @Nullable LocalDateTime moment(@Nullable Object value, LocalDate dayZero) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        return value instanceof LocalTime time
                ? dayZero.atTime(time)
                : value instanceof LocalDateTime both ? both : null;
    }

    /** The plain spelling of a stored number, or of the date or time that it stands for. */
    String spell(String stored) {
        if (meaning == Meaning.NUMBER) {
            return number(stored);
        }
        double days = Double.parseDouble(stored);
        if (!(days >= 0 && days < (from1904 ? DAYS_TO_YEAR_9990 : DAYS_TO_YEAR_10000))) {
            return number(stored);
        }
        Duration since = Duration.ofMillis(Math.round(days * MILLIS_A_DAY));
        LocalTime clock = LocalTime.MIDNIGHT.plus(since);
        String time = DateTimeFormatter.ISO_LOCAL_TIME.format(clock);
        if (meaning == Meaning.DURATION) {
            return Strings.padStart(Long.toString(since.toHours()), 2, '0') + time.substring(2);
        }
        if (since.toDays() == 0 && (meaning == Meaning.TIME || !from1904)) {
            return time;
        }
        LocalDate dayZero =
                from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, since.toDays() < FALSE_LEAP_DAY ? 31 : 30);
        LocalDate date = dayZero.plusDays(since.toDays());
        return meaning == Meaning.DATE && clock.equals(LocalTime.MIDNIGHT) ? date.toString() : date + " " + time;
    }

    private String number(String stored) {
        // Programs other than Excel write long integers with all their digits.
        boolean whole = WHOLE.matcher(stored).matches();
        BigDecimal value = whole ? new BigDecimal(stored) : new BigDecimal(stored, DIGITS).stripTrailingZeros();
        if (!whole && Math.abs((long) value.precision() - value.scale()) > MOST_PLAIN_DIGITS) {
            return value.toString();
        }
        String plain = value.setScale(Math.max(scale, value.scale())).toPlainString();
        return value.signum() >= 0 && value.scale() <= 0 ? Strings.padStart(plain, wholeDigits, '0') : plain;
    }
}
