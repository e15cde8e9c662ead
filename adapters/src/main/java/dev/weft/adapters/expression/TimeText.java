package dev.weft.adapters.expression;

import dev.weft.adapters.data.Interval;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads dates, times and intervals. Dates in numbers are year first: any other order would be a guess. */
final class TimeText {
    private static final String CLOCK = "(\\d+):(\\d\\d?)(?::(\\d\\d?(?:\\.\\d+)?))?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern TIMESTAMP = Pattern.compile(
            "(\\d{4})(?:[-/](\\d\\d?)[-/](\\d\\d?)|(\\d\\d)(\\d\\d))(?:[ T]+([\\d:.]+))? *([A-Za-z+-][\\w/:+-]*)?");
    private static final Pattern SPAN =
            Pattern.compile("\\G\\s*([+-]?)\\s*(?:" + CLOCK + "|(\\d+\\.?\\d*|\\.\\d+)\\s*([a-z]*))");
    private static final BigDecimal MICROS_A_SECOND = BigDecimal.valueOf(1_000_000);
    private static final long SECONDS_A_DAY = 86_400;
    private static final long DAYS_A_MONTH = 30;

    private TimeText() {}

    static ZonedDateTime timestamp(String text) {
        Matcher parts = matched(TIMESTAMP, text.equalsIgnoreCase("epoch") ? "1970-01-01" : SpeltDates.inNumbers(text));
        int month = parts.group(2) != null ? 2 : 4;
        LocalDateTime local = LocalDate.of(
                        Integer.parseInt(parts.group(1)),
                        Integer.parseInt(parts.group(month)),
                        Integer.parseInt(parts.group(month + 1)))
                .atStartOfDay()
                .plus(parts.group(6) == null ? Duration.ZERO : sinceMidnight(parts.group(6)));
        return local.atZone(parts.group(7) == null ? ZoneOffset.UTC : zone(parts.group(7)))
                .withLaterOffsetAtOverlap();
    }

    private static ZoneId zone(String name) {
        return name.matches("[Zz]|[+-].*") ? ZoneOffset.of(name.toUpperCase(Locale.ROOT)) : region(name);
    }

    /** Other spellings mislead: to PostgreSQL, CET has no summer time and UTC+3 is three hours behind. */
    static ZoneId region(String name) {
        String region = Regions.BY_LOWER_CASE.get(name.toLowerCase(Locale.ROOT));
        if (region == null) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    "The time zone '" + name + "' is not supported. Use a name such as 'Europe/Paris' or 'UTC'.");
        }
        return ZoneId.of(region);
    }

    /** Loaded only by a query that names a zone. */
    private static final class Regions {
        static final Map<String, String> BY_LOWER_CASE = ZoneId.getAvailableZoneIds().stream()
                .filter(name -> name.matches(".*/.*|UTC|GMT"))
                .collect(Collectors.toMap(name -> name.toLowerCase(Locale.ROOT), name -> name));
    }

    static LocalTime time(String text) {
        return LocalTime.ofNanoOfDay(sinceMidnight(SpeltDates.inNumbers(text)).toNanos());
    }

    private static Duration sinceMidnight(String clock) {
        Matcher parts = matched(TIME, clock);
        BigDecimal seconds = new BigDecimal(parts.group(3) == null ? "0" : parts.group(3));
        int minutes = Integer.parseInt(parts.group(2));
        Duration time = Duration.ofHours(Integer.parseInt(parts.group(1)))
                .plusMinutes(minutes)
                .plus(micros(seconds), ChronoUnit.MICROS);
        if (minutes > 59 || seconds.intValue() > 60 || time.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException();
        }
        return time;
    }

    /** Reads {@code 1 year 2.5 days}, {@code 04:05:06} and {@code P1DT2H}. Fractions spill into the smaller units. */
    static Interval interval(String text) {
        String words = inWords(text.toLowerCase(Locale.ROOT));
        boolean ago = words.endsWith(" ago");
        words = ago ? words.substring(0, words.length() - " ago".length()) : words;
        BigDecimal months = BigDecimal.ZERO;
        BigDecimal days = BigDecimal.ZERO;
        BigDecimal seconds = BigDecimal.ZERO;
        Matcher span = SPAN.matcher(words);
        do {
            if (!span.find()) {
                throw new IllegalArgumentException();
            }
            BigDecimal sign = BigDecimal.valueOf(span.group(1).equals("-") != ago ? -1 : 1);
            if (span.group(2) != null) {
                seconds = seconds.add(times(new BigDecimal(span.group(2)), 3600)
                        .add(times(new BigDecimal(span.group(3)), 60))
                        .add(new BigDecimal(span.group(4) == null ? "0" : span.group(4)))
                        .multiply(sign));
                continue;
            }
            BigDecimal amount = new BigDecimal(span.group(5)).multiply(sign);
            String unit = span.group(6).isEmpty() && span.end() < words.length() ? "day" : span.group(6);
            switch (unit.length() > 2 && unit.endsWith("s") ? unit.substring(0, unit.length() - 1) : unit) {
                case "century", "centurie" -> months = months.add(wholeMonths(amount, 1200));
                case "decade" -> months = months.add(wholeMonths(amount, 120));
                case "y", "yr", "year" -> months = months.add(wholeMonths(amount, 12));
                case "mon", "month" -> months = months.add(amount);
                case "w", "week" -> days = days.add(times(amount, 7));
                case "d", "day" -> days = days.add(amount);
                case "h", "hr", "hour" -> seconds = seconds.add(times(amount, 3600));
                case "m", "min", "minute" -> seconds = seconds.add(times(amount, 60));
                case "", "s", "sec", "second" -> seconds = seconds.add(amount);
                case "ms", "millisecond" -> seconds = seconds.add(amount.movePointLeft(3));
                case "us", "microsecond" -> seconds = seconds.add(amount.movePointLeft(6));
                default -> throw new IllegalArgumentException();
            }
        } while (span.end() < words.length());
        days = days.add(times(months.remainder(BigDecimal.ONE), DAYS_A_MONTH));
        seconds = seconds.add(times(days.remainder(BigDecimal.ONE), SECONDS_A_DAY));
        return new Interval(
                months.toBigInteger().intValueExact(), days.toBigInteger().intValueExact(), micros(seconds));
    }

    /** In ISO 8601, M before the T means months. */
    private static String inWords(String text) {
        return text.startsWith("p")
                ? text.substring(1)
                        .replaceFirst("^([^t]*)m", "$1mon ")
                        .replace('t', ' ')
                        .strip()
                : text.replaceFirst("^([+-]?)(\\d+)-(\\d+)(?= |$)", "$1$2 years $1$3 months");
    }

    private static BigDecimal wholeMonths(BigDecimal amount, long monthsEach) {
        return times(amount, monthsEach).setScale(0, RoundingMode.HALF_EVEN);
    }

    private static BigDecimal times(BigDecimal amount, long factor) {
        return amount.multiply(BigDecimal.valueOf(factor));
    }

    private static long micros(BigDecimal seconds) {
        return seconds.multiply(MICROS_A_SECOND)
                .setScale(0, RoundingMode.HALF_EVEN)
                .longValueExact();
    }

    private static Matcher matched(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw new IllegalArgumentException();
        }
        return matcher;
    }
}
