package dev.weft.cleaning.lineage;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.score.CellScores;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;

/**
 * Answers questions about the lineage of a plan's values: the source cells that a value is computed from, and those in
 * the join and filter conditions of its row. Every answer is a plan of plain algebra, and a plan that is given may
 * itself ask for {@code CLEANLINESS} or {@code SUSPECTS}.
 */
public final class Lineage {
    private final PlanRunner runner;
    private final Function<TableName, CellScores> scores;
    private final Predicate<ColumnName> isChecked;

    /**
     * @param scores asked only of tables that some lineage reaches, and the same each time
     * @param isChecked whether a column was scored as a foreign key
     */
    public Lineage(PlanRunner runner, Function<TableName, CellScores> scores, Predicate<ColumnName> isChecked) {
        this.isChecked = isChecked;
        this.runner = runner;
        this.scores = scores;
    }

    /** The plan with the same rows and fields and its questions answered; the plan itself if it has none. */
    public RelNode rewrite(RelNode plan) {
        if (!Reads.asksAnywhere(plan)) {
            return plan;
        }
        RelNode plain = CleaningOperator.allTraceable(plan);
        return new Tracer(scans(plain), false).rewrite(plain);
    }

    /** The plan's rows in an order that every run repeats, and what lies behind each of their cells. */
    public ResultCells cells(RelNode plan) {
        RelNode plain = CleaningOperator.allTraceable(plan);
        return new ResultCells(scans(plain), plain);
    }

    /** The source cells behind the plan's result, and how much of it each one touches. */
    public Impacts impacts(RelNode plan) {
        RelNode plain = CleaningOperator.allTraceable(plan);
        return new Impacts(scans(plain), plan, plain, isChecked);
    }

    private Scans scans(RelNode plan) {
        return new Scans(runner, scores, plan);
    }
}
