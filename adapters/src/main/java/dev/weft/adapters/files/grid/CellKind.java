package dev.weft.adapters.files.grid;

import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.Notation.DateOrder;
import dev.weft.adapters.inference.Notation.DecimalMark;
import dev.weft.adapters.inference.Spelling;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.regex.Pattern;

/** What a cell looks like in whichever notation: enough to tell a value from a name or a note. */
public enum CellKind {
    /** Blank, or a spelling of "missing". */
    NOTHING,
    NUMBER,
    MOMENT,
    BOOLEAN,
    /** An email, web or IP address, or a UUID. */
    ADDRESS,
    WORDS;

    private static final int LONGEST = 300;
    private static final List<Notation> NOTATIONS = List.of(
            new Notation(DecimalMark.POINT, DateOrder.MONTH_FIRST, Notation.USUAL_FIRST_YEAR),
            new Notation(DecimalMark.COMMA, DateOrder.DAY_FIRST, Notation.USUAL_FIRST_YEAR));
    private static final Pattern AMOUNT = Pattern.compile("-?\\p{Sc}\\h?-?\\d[\\d.,]*|-?\\d[\\d.,]*\\h?[\\p{Sc}%]");
    private static final Pattern ADDRESSES = Pattern.compile(
            "[^@\\s]+@[^@\\s.]+\\.\\S+|https?://\\S+|\\d+(\\.\\d+){3}(/\\d+)?|\\p{XDigit}{8}-[\\p{XDigit}-]{27}");

    public static CellKind of(String cell) {
        if (cell.length() > LONGEST) {
            return WORDS;
        }
        String text = Notation.trim(cell);
        if (ADDRESSES.matcher(text).matches()) {
            return ADDRESS;
        }
        for (Notation notation : NOTATIONS) {
            Object value = notation.read(text);
            if (value instanceof Number || value == Spelling.Mark.CODE) {
                return NUMBER;
            }
            if (value != Spelling.Mark.WORDS) {
                return value instanceof Temporal ? MOMENT : value instanceof Boolean ? BOOLEAN : NOTHING;
            }
        }
        return AMOUNT.matcher(text).matches() ? NUMBER : WORDS;
    }

    public boolean isValue() {
        return this != NOTHING && this != WORDS;
    }
}
