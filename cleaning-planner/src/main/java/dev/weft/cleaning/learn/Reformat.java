package dev.weft.cleaning.learn;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads a date or time in one common format and writes it in another. */
record Reformat(DateTimeFormatter from, DateTimeFormatter to) implements Edit {
    private static final List<DateTimeFormatter> FORMATS = Stream.of(
                    "uuuu-MM-dd|uuuu/M/d|uuuu/MM/dd|uuuuMMdd|d.M.uuuu|dd.MM.uuuu|d.M.uu|d-M-uuuu|dd-MM-uuuu",
                    "M/d/uuuu|MM/dd/uuuu|M/d/uu|MM/dd/uu|d/M/uuuu|dd/MM/uuuu|d/M/uu|dd/MM/uu",
                    "d MMM uuuu|d MMMM uuuu|MMM d, uuuu|MMMM d, uuuu|d-MMM-uuuu|dd-MMM-uuuu|d-MMM-uu|dd-MMM-uu",
                    "H:mm|HH:mm|HH:mm:ss|h:mm a|hh:mm a|h:mma|h:mm:ss a",
                    "uuuu-MM-dd HH:mm:ss|uuuu-MM-dd'T'HH:mm:ss|uuuu-MM-dd HH:mm|M/d/uuuu H:mm|M/d/uuuu h:mm a")
            .flatMap(line -> Stream.of(line.split("\\|")))
            .map(pattern -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.ENGLISH))
            .toList();

    @Override
    public String apply(String value, ColumnCounts column) {
        try {
            return reads(from, value) ? to.format(from.parse(value)) : value;
        } catch (DateTimeException noSuchDate) {
            return value;
        }
    }

    /** Every pair of formats in which the two texts are written. */
    static Stream<Edit> between(String was, String value) {
        return formatsOf(was).flatMap(from -> formatsOf(value).map(to -> new Reformat(from, to)));
    }

    private static Stream<DateTimeFormatter> formatsOf(String text) {
        return FORMATS.stream().filter(format -> reads(format, text));
    }

    private static boolean reads(DateTimeFormatter format, String text) {
        ParsePosition position = new ParsePosition(0);
        return format.parseUnresolved(text, position) != null && position.getIndex() == text.length();
    }
}
