package dev.weft.adapters.expression;

import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rewrites dates with a month's name, and times with AM or PM, in numbers. With a four-digit year none is ambiguous. */
final class SpeltDates {
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?";
    private static final String REST = "(?<rest>,? .*)?";
    private static final List<Pattern> ORDERS = Stream.of(
                    "(?<month>[a-z]+)[ ./-]+(?<day>\\d\\d?)[ ,/-]+(?<year>\\d{4})",
                    "(?<day>\\d\\d?)[ ./-]*(?<month>[a-z]+)[ ,./-]*(?<year>\\d{4})",
                    "(?<year>\\d{4})[ /-]+(?<month>[a-z]+)[ /-]+(?<day>\\d\\d?)")
            .map(date -> Pattern.compile(WEEKDAY + date + REST, Pattern.CASE_INSENSITIVE))
            .toList();
    private static final Pattern HALF_DAY = Pattern.compile("(?i)(?<![\\d:.])(1[0-2]|0?\\d)(:[\\d:.]+) *([ap])m\\b");

    private SpeltDates() {}

    /** Any other text stays as it is. */
    static String inNumbers(String text) {
        String clocked = HALF_DAY.matcher(text)
                .replaceFirst(time ->
                        (Integer.parseInt(time.group(1)) % 12 + (time.group(3).equalsIgnoreCase("p") ? 12 : 0))
                                + time.group(2));
        for (Pattern order : ORDERS) {
            Matcher date = order.matcher(clocked);
            if (date.matches()) {
                return date.group("year") + "-" + month(date.group("month")) + "-" + date.group("day")
                        + Objects.toString(date.group("rest"), "").replace(",", "");
            }
        }
        return clocked;
    }

    private static int month(String typed) {
        String name = typed.toUpperCase(Locale.ROOT).replaceFirst("^SEPT$", "SEP");
        return Stream.of(Month.values())
                .filter(month -> month.name().equals(name)
                        || month.name().substring(0, 3).equals(name))
                .findFirst()
                .orElseThrow(IllegalArgumentException::new)
                .getValue();
    }
}
