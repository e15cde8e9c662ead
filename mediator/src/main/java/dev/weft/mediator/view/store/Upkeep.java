package dev.weft.mediator.view.store;

import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.key.RowKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept beside a view's rows so that the next refresh can go by the changes.
 *
 * @param plan a digest of the plan that it serves
 * @param kept for each input and aggregate of that plan, in order
 */
public record Upkeep(String plan, List<Kept> kept) {
    public static final Upkeep NONE = new Upkeep("", List.of());

    /**
     * The rows of one input, or the tallies of one aggregate.
     *
     * @param corrected for a table over which lay nothing but corrections, if any
     * @param view for another materialized view, the rows that it had
     */
    public record Kept(
            Bag rows,
            @Nullable Corrected corrected,
            @Nullable Bag view) {}

    /** The corrections in the columns that are used, and what their rows are named by. */
    public record Corrected(RowKey key, List<CellAnswer> cells) {}

    List<Bag> bags() {
        return kept.stream().map(Kept::rows).toList();
    }
}
