package dev.weft.mediator.quality;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Layer;
import dev.weft.cleaning.score.CellScores;
import dev.weft.linkage.link.Link;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.declare.Learning;
import dev.weft.mediator.measure.Measures;
import dev.weft.mediator.semantic.ColumnTypes;
import dev.weft.mediator.semantic.TypedOperations;
import dev.weft.mediator.sql.Tables;
import dev.weft.mediator.workspace.Workspace;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** The tables as a binder sees them: their rows from some readings, and their keys, links and scores from a {@link Quality}. */
record ScoredTables(
        Quality quality,
        Workspace workspace,
        Readings readings,
        PlanRunner runner,
        ColumnTypes types,
        Learning learning)
        implements Tables {
    @Override
    public RelNode scan(TableName table, List<Layer> further) {
        return readings.scan(table, runner, further);
    }

    @Override
    public boolean isRaw() {
        return readings.isRaw();
    }

    @Override
    public Corrections corrections(TableName table) {
        return readings.corrections(table, runner);
    }

    @Override
    public CellScores scores(TableName table) {
        return quality.cells(table);
    }

    @Override
    public RowKey key(TableName table) {
        return quality.key(runner, table);
    }

    @Override
    public List<Link> foreignKeys(TableName table) {
        return quality.foreignKeys(table);
    }

    @Override
    public RelNode writtenOut(RelNode plan) {
        RelNode measured = new Measures(runner, readings.catalog(), workspace.config()).rewrite(plan);
        return quality.rewrite(runner, new TypedOperations(runner, types).rewrite(measured));
    }
}
