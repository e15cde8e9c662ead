package dev.weft.adapters.files.text;

import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Spelling;
import dev.weft.adapters.inference.Tally;
import java.time.temporal.Temporal;
import java.util.regex.Pattern;

/** What the fields of one column show. The first row's field is kept apart, since it may be the column's name. */
final class CsvColumnSurvey {
    private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?\\d[\\d.]*,\\d+");

    private final Tally tally = new Tally();
    private final String first;
    private final boolean firstQuoted;
    private boolean filled;
    private boolean alwaysQuoted = true;
    private boolean pointMayGroup;
    private boolean pointIsDecimal;
    private boolean decimalComma;

    CsvColumnSurvey(String first, boolean firstQuoted) {
        this.first = first;
        this.firstQuoted = firstQuoted;
    }

    void add(String field, boolean quoted) {
        tally.add(field);
        filled |= !field.isBlank();
        alwaysQuoted &= quoted;
        if (!pointIsDecimal && field.indexOf('.') >= 0) {
            boolean mayGroup = THOUSANDS.matcher(field.strip()).matches();
            pointMayGroup |= mayGroup;
            pointIsDecimal = !mayGroup && Spelling.read(field) instanceof Number;
        }
        decimalComma = decimalComma
                || (field.indexOf(',') > 0
                        && DECIMAL_COMMA.matcher(field.strip()).matches());
    }

    /** Counts the first row's field as a value. */
    void addFirst() {
        add(first, firstQuoted);
    }

    String first() {
        return first.strip();
    }

    boolean isFilled() {
        return filled;
    }

    boolean isAlwaysQuoted() {
        return alwaysQuoted;
    }

    /** Whether some number has a point that cannot be a separator of thousands. */
    boolean showsDecimalPoint() {
        return pointIsDecimal;
    }

    /** Whether 1.234 could be 1234 here, given whether the file as a whole may write decimals with a comma. */
    boolean hasAmbiguousPoints(boolean fileMayUseDecimalComma) {
        return pointMayGroup && !pointIsDecimal && (decimalComma || fileMayUseDecimalComma) && isTyped();
    }

    InferredType type() {
        return tally.settle();
    }

    boolean isTyped() {
        return !type().equals(InferredType.TEXT);
    }

    /** Whether the first row's field is of the same kind as the typed values below it. */
    boolean firstFitsBelow() {
        InferredType below = type();
        Object value = Spelling.read(first);
        if (value instanceof Spelling.Mark) {
            return value != Spelling.Mark.WORDS;
        }
        return switch ((below.mostly() == null ? below.type() : below.mostly()).kind()) {
            case BIGINT, DECIMAL, DOUBLE -> value instanceof Number;
            case BOOLEAN -> value instanceof Boolean;
            default -> value instanceof Temporal;
        };
    }
}
