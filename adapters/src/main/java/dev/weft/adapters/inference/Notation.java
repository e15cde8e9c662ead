package dev.weft.adapters.inference;

import com.google.common.base.CharMatcher;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a column writes the numbers and dates that differ from country to country.
 *
 * @param firstYear the earliest year that two digits stand for
 */
public record Notation(DecimalMark mark, DateOrder order, int firstYear) {
    /** As in PostgreSQL. */
    public static final int USUAL_FIRST_YEAR = 1970;

    public enum DecimalMark {
        POINT,
        COMMA
    }

    public enum DateOrder {
        DAY_FIRST,
        MONTH_FIRST,
        /** Of a year with two digits. One with four is known wherever it stands. */
        YEAR_FIRST;

        /** As options and notes write it, such as {@code day-first}. */
        public String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** What the user or the rest of a file says of a notation. */
    public record Partial(
            @Nullable DecimalMark mark,
            @Nullable DateOrder order,
            @Nullable Integer firstYear) {
        public static final Partial UNKNOWN = new Partial(null, null, null);

        public Partial orElse(Partial other) {
            return new Partial(
                    mark != null ? mark : other.mark,
                    order != null ? order : other.order,
                    firstYear != null ? firstYear : other.firstYear);
        }
    }

    /** Without the spaces around it, no-break spaces included. */
    public static String trim(String text) {
        boolean bare =
                text.isEmpty() || (isVisibleAscii(text.charAt(0)) && isVisibleAscii(text.charAt(text.length() - 1)));
        return bare ? text : CharMatcher.whitespace().trimFrom(text);
    }

    private static boolean isVisibleAscii(char character) {
        return character > ' ' && character <= '~';
    }

    /** As {@link Spelling#read}, which also reads whatever this notation gives no meaning. */
    public Object read(String stored) {
        String text = trim(stored);
        Object value = NumberText.read(text, mark);
        if (value == null) {
            value = Spelling.read(text);
        }
        if (value != Spelling.Mark.WORDS) {
            return value;
        }
        DateText date = DateText.parse(text);
        return date != null ? date.value(order, firstYear) : ClockText.timeOfDay(text);
    }
}
