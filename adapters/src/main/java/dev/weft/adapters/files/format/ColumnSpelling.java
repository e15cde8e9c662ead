package dev.weft.adapters.files.format;

import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.write.Cell;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells a corrected value as its column spells the others. */
public final class ColumnSpelling {
    private static final Pattern DATE = Pattern.compile("\\s*\\d{1,2}([./-])\\d{1,2}\\1\\d{4}\\s*");

    private ColumnSpelling() {}

    /**
     * A number gets the column's decimal mark, and a date the form of the one that it replaces, if that is in digits.
     *
     * @param text the cell's plain spelling
     */
    public static String of(Cell cell, String text, @Nullable Notation notation, String old) {
        if (notation == null || cell.isText()) {
            return text;
        } else if (cell.number().isPresent()) {
            return notation.mark() == Notation.DecimalMark.COMMA ? text.replace('.', ',') : text;
        }
        Matcher digits = DATE.matcher(old);
        if (cell.meant() instanceof LocalDate date && digits.matches()) {
            String pattern = notation.order() == Notation.DateOrder.MONTH_FIRST ? "MM/dd/uuuu" : "dd/MM/uuuu";
            return DateTimeFormatter.ofPattern(pattern.replace("/", digits.group(1)), Locale.ROOT)
                    .format(date);
        }
        return text;
    }
}
