package dev.weft.mediator.discovery;

import dev.weft.adapters.data.ForwardingRows;
import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.output.Answer;
import java.util.List;

/** Rows that know what a search matched in them. */
final class HighlightedRows implements ForwardingRows {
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
    public Rows rows() {
        return rows;
    }

    @Override
    public boolean next() {
        current++;
        return rows.next();
    }

    @Override
    public List<Highlight> highlights() {
        return highlights.get(current);
    }
}
