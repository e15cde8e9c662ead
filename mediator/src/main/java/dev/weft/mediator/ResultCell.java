package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The cell of a query's result that {@link Weft#why} is asked about.
 *
 * @param row counts from 1
 * @param column its name or number
 */
public record ResultCell(long row, String column) {
    private static final Pattern WRITTEN = Pattern.compile("(?s)(\\d{1,18})\\s*,\\s*(.+)");

    /** Reads {@code ROW,COLUMN}. */
    public static ResultCell parse(String typed) {
        Matcher parts = WRITTEN.matcher(typed.strip());
        if (!parts.matches()) {
            throw invalidArgument(
                    "To ask why, give a row's number from 1, a comma, and a column's name or number, such as 3,city.");
        }
        return new ResultCell(Long.parseLong(parts.group(1)), parts.group(2));
    }
}
