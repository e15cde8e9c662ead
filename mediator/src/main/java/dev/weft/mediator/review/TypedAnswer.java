package dev.weft.mediator.review;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.regex.Pattern;

/** Puts a number, date, time or truth value, as people and spreadsheets write it, into Weft's own spelling. */
final class TypedAnswer {
    /** Counts of days from 1927 on. A shorter number is as likely a year. */
    private static final Pattern SERIAL = Pattern.compile("\\d{5}(?:[.,]\\d+)?");

    /** A year from 30 to 69, which spreadsheets and PostgreSQL put in different centuries. */
    private static final Pattern SHORT_YEAR =
            Pattern.compile("\\d\\d?[/. -]+(?:\\d\\d?|\\p{L}+)[/. -]+[3-6]\\d(?![\\d:])");

    private TypedAnswer() {}

    /** Text that spells no value of the type stays as it is, and is judged when it is saved. */
    static String spelt(String text, DataType type, SheetNotation habits) {
        if (type.isNumber()) {
            return number(text, type, habits);
        }
        if (type.isTemporal()) {
            return moment(text, type, habits);
        }
        return switch (type.kind()) {
            case BOOLEAN -> Rewrites.truth(text).map(String::valueOf).orElse(text);
            case TIME ->
                Interpretations.time(text)
                        .map(DateTimeFormatter.ISO_LOCAL_TIME::format)
                        .orElse(text);
            default -> text;
        };
    }

    private static String number(String text, DataType type, SheetNotation habits) {
        List<BigDecimal> numbers = habits.numbers(text);
        List<String> fitting = numbers.stream()
                .map(number ->
                        type.isInteger() || Interpretations.isScientific(text) ? number.stripTrailingZeros() : number)
                .filter(number -> numbers.size() == 1 || !type.isInteger() || number.scale() <= 0)
                .map(BigDecimal::toPlainString)
                .toList();
        if (fitting.size() > 1) {
            throw unclear(text + " may be " + String.join(" or ", fitting) + ". Write it with a decimal point and no"
                    + " groups, in apostrophes: '" + fitting.get(0) + "'.");
        }
        return fitting.isEmpty() ? text : fitting.get(0);
    }

    private static String moment(String text, DataType type, SheetNotation habits) {
        List<LocalDateTime> moments = SERIAL.matcher(text).matches()
                ? Interpretations.serial(text).stream().toList()
                : habits.moments(text);
        if (moments.isEmpty()) {
            return text;
        }
        List<String> spelt = moments.stream().map(moment -> spelt(moment, type)).toList();
        if (spelt.size() > 1) {
            throw unclear(text + " may be " + String.join(" or ", spelt) + ". Write the one that you mean, in"
                    + " apostrophes: '" + spelt.get(0) + "'.");
        }
        if (SHORT_YEAR.matcher(text).lookingAt()) {
            throw unclear(
                    text + " does not say its century. Write it in full, in apostrophes: '" + spelt.get(0) + "'.");
        }
        if (type.kind() == Kind.DATE && !moments.get(0).toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw unclear(text + " has a time of day, and the column holds dates.");
        }
        return spelt.get(0);
    }

    private static String spelt(LocalDateTime moment, DataType type) {
        return moment.toLocalDate()
                + (type.kind() == Kind.DATE ? "" : " " + DateTimeFormatter.ISO_LOCAL_TIME.format(moment))
                + (type.kind() == Kind.TIMESTAMPTZ ? "+00" : "");
    }

    static WeftException unclear(String problem) {
        return new WeftException(ErrorCode.BAD_VALUE, problem);
    }
}
