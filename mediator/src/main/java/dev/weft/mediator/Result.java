package dev.weft.mediator;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a call gives, to be read once and closed, and what the user should know about them. */
public final class Result implements Rows {
    private final Rows rows;
    private final List<String> notes;
    private final boolean isPlan;
    private Runnable afterClosing = () -> {};

    Result(Rows rows, List<String> notes) {
        this(rows, notes, false);
    }

    Result(Rows rows, List<String> notes, boolean isPlan) {
        this.rows = rows;
        this.notes = List.copyOf(notes);
        this.isPlan = isPlan;
    }

    /** The result of a change, which has no columns. */
    static Result done(List<String> notes) {
        return new Result(Rows.of(List.of(), List.of()), notes);
    }

    /** This result, which from now on ends something else as it closes. */
    Result closing(Runnable action) {
        afterClosing = action;
        return this;
    }

    /** Whole sentences. */
    public List<String> notes() {
        return notes;
    }

    /** Whether the rows are the lines of an explained plan. */
    public boolean isPlan() {
        return isPlan;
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
        try {
            rows.close();
        } finally {
            afterClosing.run();
        }
    }
}
