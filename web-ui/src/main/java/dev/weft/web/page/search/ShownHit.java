package dev.weft.web.page.search;

import dev.weft.adapters.data.Highlight;
import dev.weft.web.call.Listing;
import dev.weft.web.page.Urls;
import dev.weft.web.page.table.TablePage;
import java.util.ArrayList;
import java.util.List;

/** A column or a whole table that a search found. */
public record ShownHit(Listing.Row row) {
    /** A part of a text, which the search matched or did not. */
    public record Piece(String text, boolean isMatch) {}

    public boolean isColumn() {
        return row.get("column") != null;
    }

    /** A column's, as TABLE.column. */
    public String name() {
        return row.text("table") + "." + row.text("column");
    }

    public String url() {
        return isColumn() ? TablePage.url(row.text("table"), row.text("column")) : Urls.table(row.text("table"));
    }

    /** The text of the field {@code table}, {@code column} or {@code why}. */
    public List<Piece> pieces(String field) {
        String text = row.text(field);
        List<Piece> pieces = new ArrayList<>();
        int done = 0;
        for (Highlight highlight : row.highlights()) {
            if (highlight.field().equals(field)) {
                pieces.add(new Piece(text.substring(done, highlight.start()), false));
                pieces.add(new Piece(text.substring(highlight.start(), highlight.end()), true));
                done = highlight.end();
            }
        }
        pieces.add(new Piece(text.substring(done), false));
        return pieces;
    }
}
