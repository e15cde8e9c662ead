package dev.weft.mediator.review;

import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.Notation.DateOrder;
import dev.weft.adapters.inference.Notation.DecimalMark;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The numbers and moments that a text stands for in one country or another. */
final class Interpretations {
    private static final Pattern SCIENTIFIC = Pattern.compile("[+-]?\\d(?:[.,]\\d{1,20})?E[+-]\\d{1,3}");
    private static final Pattern PLAIN = Pattern.compile("[+-]?\\d{1,60}(?:\\.\\d{1,60})?");
    private static final Pattern DOTTED_DATE = Pattern.compile("\\d\\d?\\. ?\\d\\d?\\.");
    private static final LocalDateTime DAY_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();
    private static final int LAST_SERIAL = 2_958_465;

    private Interpretations() {}

    /** Whether the text is a number as a spreadsheet shortens it, such as 1.2E+11. */
    static boolean isScientific(String text) {
        return SCIENTIFIC.matcher(text).matches();
    }

    /** The number under each decimal mark that gives one. Zeros in front do not count. */
    static Map<DecimalMark, BigDecimal> numbers(String text) {
        Map<DecimalMark, BigDecimal> numbers = new EnumMap<>(DecimalMark.class);
        for (DecimalMark mark : DecimalMark.values()) {
            boolean comma = mark == DecimalMark.COMMA;
            if (!text.contains(comma ? "." : ",") && isBare(text.replace(',', '.'))) {
                numbers.put(mark, new BigDecimal(text.replace(',', '.')));
            } else if (notation(mark, DateOrder.DAY_FIRST).read(text) instanceof Number number
                    && !(comma && isBare(text) && !text.matches("[+-]?[1-9]\\d{0,2}\\.\\d{3}"))) {
                numbers.put(mark, new BigDecimal(number.toString()));
            }
        }
        return numbers;
    }

    private static boolean isBare(String text) {
        return PLAIN.matcher(text).matches() || isScientific(text);
    }

    /** The date or timestamp, in UTC, under each order of day and month that gives one. */
    static Map<DateOrder, LocalDateTime> moments(String text) {
        Map<DateOrder, LocalDateTime> moments = new EnumMap<>(DateOrder.class);
        moment(text, DateOrder.DAY_FIRST).ifPresent(moment -> moments.put(DateOrder.DAY_FIRST, moment));
        // No country writes the month first with dots.
        if (!DOTTED_DATE.matcher(text).lookingAt()) {
            moment(text, DateOrder.MONTH_FIRST).ifPresent(moment -> moments.put(DateOrder.MONTH_FIRST, moment));
        }
        return moments;
    }

    private static Optional<LocalDateTime> moment(String text, DateOrder order) {
        Object value = notation(DecimalMark.POINT, order).read(text);
        if (value instanceof Instant instant) {
            return Optional.of(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        }
        if (value instanceof LocalDate day) {
            return Optional.of(day.atStartOfDay());
        }
        return value instanceof LocalDateTime moment ? Optional.of(moment) : Optional.empty();
    }

    /** The moment, to the second, that a spreadsheet keeps as this count of days. */
    static Optional<LocalDateTime> serial(String text) {
        return numbers(text).values().stream()
                .map(BigDecimal::doubleValue)
                .filter(days -> days > 0 && days <= LAST_SERIAL)
                .findFirst()
                .map(days -> DAY_ZERO.plusSeconds(
                        Math.round(days * Duration.ofDays(1).toSeconds())));
    }

    /** The time on a clock of 12 or 24 hours, or as the share of a day that a spreadsheet keeps. */
    static Optional<LocalTime> time(String text) {
        String padded = text.matches("\\d:\\d\\d") ? "0" + text : text;
        return notation(DecimalMark.POINT, DateOrder.DAY_FIRST).read(padded) instanceof LocalTime time
                ? Optional.of(time)
                : serial(text)
                        .filter(moment -> moment.isBefore(DAY_ZERO.plusDays(1)))
                        .map(LocalDateTime::toLocalTime);
    }

    private static Notation notation(DecimalMark mark, DateOrder order) {
        return new Notation(mark, order, Notation.USUAL_FIRST_YEAR);
    }
}
