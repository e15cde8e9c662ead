package dev.weft.mediator;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.MisfitException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.mediator.quality.Quality;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A query's rows, whose failure on a misfit names the cell's row. */
record LocatedRows(Rows rows, RelNode plan, Quality quality) implements Rows {
    static Rows run(PlanRunner runner, RelNode plan, Quality quality) {
        try {
            return new LocatedRows(runner.run(plan), plan, quality);
        } catch (MisfitException e) {
            throw quality.locate(e, plan);
        }
    }

    @Override
    public List<Field> fields() {
        return rows.fields();
    }

    @Override
    public boolean next() {
        try {
            return rows.next();
        } catch (MisfitException e) {
            throw quality.locate(e, plan);
        }
    }

    @Override
    public @Nullable Object get(int column) {
        return rows.get(column);
    }

    @Override
    public void close() {
        rows.close();
    }
}
