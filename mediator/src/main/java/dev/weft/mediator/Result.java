package dev.weft.mediator;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.inspect.RowName;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.output.MarkedRows;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The rows that a call gives, to be read once and closed, and what the user should know about them. */
public final class Result implements Rows {
    private final Answer answer;
    private final Rows rows;
    private final List<String> notes;
    private boolean isForSpreadsheet;

    Result(Answer answer) {
        this.answer = answer;
        this.rows = answer.rows();
        this.notes = List.copyOf(answer.notes());
        this.isForSpreadsheet = isWorksheet();
    }

    /** Any rows as a result, so that they can be written in a {@link Format} or exported. */
    public static Result of(Rows rows, List<String> notes) {
        return new Result(new Answer(rows, notes));
    }

    /** The result of a change, which has no columns. */
    public static Result done(List<String> notes) {
        return new Result(Answer.done(notes));
    }

    Answer answer() {
        return answer;
    }

    /** This result, whose CSV from now on has an apostrophe before each name or value that a spreadsheet would run. */
    public Result forSpreadsheet() {
        isForSpreadsheet = true;
        return this;
    }

    boolean isForSpreadsheet() {
        return isForSpreadsheet;
    }

    boolean isWorksheet() {
        return answer.shape() == Answer.Shape.WORKSHEET;
    }

    /** Whole sentences. */
    public List<String> notes() {
        return notes;
    }

    /** Whether the rows are lines of text, as of an explained plan. */
    boolean isLines() {
        return answer.shape() == Answer.Shape.LINES;
    }

    /** Whether this came from {@link Weft#quality}, so that each cell has a cleanliness and a number of suspects. */
    public boolean hasQuality() {
        return rows instanceof MarkedRows;
    }

    /** The cleanliness of a cell of the current row, as {@code CLEANLINESS} gives it. It needs {@link #hasQuality}. */
    public double cleanliness(int column) {
        return marked().cleanliness(column);
    }

    /** How many suspect source cells lie behind a cell of the current row. It needs {@link #hasQuality}. */
    public long suspects(int column) {
        return marked().suspects(column);
    }

    /** About how many rows the query misses because of suspect cells in its conditions, if that was estimated. */
    public OptionalLong rowsLost() {
        return answer.rowsLost();
    }

    /** The name by which {@link Inspector#trace} finds the current row again. It needs {@link Inspector#rows}. */
    public String rowName() {
        return RowName.of(marked().identity().orElseThrow(), rows.row()).toString();
    }

    MarkedRows marked() {
        if (rows instanceof MarkedRows marked) {
            return marked;
        }
        throw new IllegalStateException("Only a query that was run by Weft.quality knows this");
    }

    /** The rows for a format that has no marks, and so needs columns for their quality. */
    Rows spelledOut() {
        return hasQuality() ? marked().spelledOut() : this;
    }

    /** The columns. There are none for a statement that only changes something. */
    @Override
    public List<Field> fields() {
        return rows.fields();
    }

    @Override
    public boolean next() {
        return rows.next();
    }

    @Override
    public @Nullable Object get(int column) {
        return rows.get(column);
    }

    @Override
    public List<Highlight> highlights() {
        return rows.highlights();
    }

    @Override
    public void close() {
        answer.close();
    }
}
