package dev.weft.mediator.job;

import dev.weft.adapters.data.ForwardingRows;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.MisfitException;
import dev.weft.mediator.quality.Quality;
import org.apache.calcite.rel.RelNode;

/** A query's rows, whose failure on a misfit names the cell's row. */
public record LocatedRows(Rows rows, RelNode plan, Quality quality) implements ForwardingRows {
    public static Rows run(Job job, RelNode plan) {
        Quality quality = job.quality();
        try {
            return new LocatedRows(job.session().run(plan), plan, quality);
        } catch (MisfitException e) {
            throw quality.locate(e, plan);
        }
    }

    @Override
    public boolean next() {
        try {
            return rows.next();
        } catch (MisfitException e) {
            throw quality.locate(e, plan);
        }
    }
}
