package dev.weft.adapters.error;

/** A query computed with a column of numbers or dates, and met a cell that holds something else. */
public final class MisfitException extends WeftException {
    private static final long serialVersionUID = 1L;

    private final String column;
    private final String value;
    private final String expected;

    /** The column is written {@code TABLE.column}, and {@code expected} is "number" or "date". */
    public MisfitException(String column, String value, String expected) {
        super(ErrorCode.BAD_VALUE, message(column, value, expected));
        this.column = column;
        this.value = value;
        this.expected = expected;
    }

    public String column() {
        return column;
    }

    public String value() {
        return value;
    }

    /** The same failure in another column. Where a query mixes columns, the engine knows only the first. */
    public MisfitException inColumn(String other) {
        return new MisfitException(other, value, expected);
    }

    /** The same failure, naming the cell's row too. */
    public WeftException inRow(String row) {
        return new WeftException(code(), message(column + " in row " + row, value, expected), this);
    }

    private static String message(String cell, String value, String expected) {
        return cell + " holds '" + value + "', which is not a " + expected + " like the rest of its column."
                + " Correct the cell, create a rule that repairs such cells, use TRY_CAST to read them as NULL, or add WITH CLEANING.";
    }
}
