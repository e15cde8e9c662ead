package dev.weft.mediator.output;

import dev.weft.adapters.data.Rows;
import java.util.List;
import java.util.OptionalLong;

/**
 * Rows, and what the user should know about them. The public API hands one out as a {@code Result}.
 *
 * @param notes whole sentences
 * @param rowsLost about how many rows a query misses because of suspect cells, if that was estimated
 * @param afterClosing what else ends with the rows
 */
public record Answer(Rows rows, List<String> notes, Shape shape, OptionalLong rowsLost, Runnable afterClosing)
        implements AutoCloseable {
    /** What the rows are, which decides how they are written. */
    public enum Shape {
        TABLE,
        /** Lines of text, as of an explained plan. */
        LINES,
        /** Questions for a person to fill in with a spreadsheet. */
        WORKSHEET
    }

    public Answer(Rows rows, List<String> notes) {
        this(rows, notes, Shape.TABLE, OptionalLong.empty(), () -> {});
    }

    /** The answer of a change, which has no columns. */
    public static Answer done(List<String> notes) {
        return new Answer(Rows.of(List.of(), List.of()), notes);
    }

    public Answer as(Shape other) {
        return new Answer(rows, notes, other, rowsLost, afterClosing);
    }

    public Answer losing(OptionalLong lost) {
        return new Answer(rows, notes, shape, lost, afterClosing);
    }

    public Answer closing(Runnable action) {
        return new Answer(rows, notes, shape, rowsLost, action);
    }

    @Override
    public void close() {
        try {
            rows.close();
        } finally {
            afterClosing.run();
        }
    }
}
