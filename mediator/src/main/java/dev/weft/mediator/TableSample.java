package dev.weft.mediator;

import dev.weft.adapters.data.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A few rows of a table or view, as a query sees them.
 *
 * @param judgement the present scores of a table that was scored before
 * @param unmarked why the cells of a view could not be judged
 */
public record TableSample(
        List<Field> fields, List<List<Cell>> rows, Optional<Judgement> judgement, Optional<String> unmarked) {
    /**
     * A value with what speaks against it.
     *
     * @param trust empty if nothing doubts it. Its suspects are those among the source cells behind it.
     * @param doubt empty in a view, where {@link Inventory#doubts} finds the source cells
     */
    public record Cell(@Nullable Object value, Optional<Trust> trust, Optional<Doubt> doubt) {}

    /**
     * A source cell that may be wrong, named as {@link Weft#correct} takes it.
     *
     * @param error the chance that it is wrong
     */
    public record Doubt(
            String table,
            String row,
            String column,
            Optional<String> value,
            double error,
            String why,
            Optional<String> suggestion) {}

    /** The scores of the whole table, and the cells that are likeliest to be wrong. */
    public record Judgement(Trust table, Map<String, Trust> columns, List<Doubt> likeliest) {}
}
