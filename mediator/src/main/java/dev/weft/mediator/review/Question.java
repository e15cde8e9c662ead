package dev.weft.mediator.review;

import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.quality.Answering;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cell that was chosen, with enough of its row to answer by.
 *
 * @param context other cells of the row, by column, and shortened
 * @param rowMarks see {@link RowMarks}
 */
public record Question(Candidate cell, Map<String, @Nullable String> context, String rowMarks) {
    AskedCell asked() {
        return new AskedCell(cell.table(), cell.row(), cell.column(), cell.value(), cell.suggestion(), rowMarks);
    }

    /** The answer that the cell should hold exactly this. */
    public Answering.Given answered(@Nullable String value, Catalog catalog) {
        return asked().answered(value, asked().columnIn(catalog));
    }

    /** The answer that a person typed, spelt as in a worksheet. */
    public Answering.Given typed(String answer, Catalog catalog) {
        return answered(new AnswerText(asked(), asked().columnIn(catalog), new SheetNotation()).typed(answer), catalog);
    }
}
