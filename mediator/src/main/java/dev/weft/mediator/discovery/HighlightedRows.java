package dev.weft.mediator.discovery;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that know what a search matched in them. */
final class HighlightedRows implements Rows {
    private final Rows rows;
    private final List<List<Highlight>> highlights;
    private int current = -1;

    private HighlightedRows(Rows rows, List<List<Highlight>> highlights) {
        this.rows = rows;
        this.highlights = highlights;
    }

    /** The same answer, with one list of highlights for each of its rows. */
    static Answer over(Answer plain, List<List<Highlight>> highlights) {
        return new Answer(new HighlightedRows(plain.rows(), highlights), plain.notes());
    }

    @Override
    public List<Field> fields() {
        return rows.fields();
    }

    @Override
    public boolean next() {
        current++;
        return rows.next();
    }

    @Override
    public @Nullable Object get(int column) {
        return rows.get(column);
    }

    @Override
    public List<Highlight> highlights() {
        return highlights.get(current);
    }

    @Override
    public void close() {
        rows.close();
    }
}
