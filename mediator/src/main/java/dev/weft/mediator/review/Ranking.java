package dev.weft.mediator.review;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.detect.Finding.COLUMN;
import static dev.weft.cleaning.detect.Finding.CONFIDENCE;
import static dev.weft.cleaning.detect.Finding.ERROR;
import static dev.weft.cleaning.detect.Finding.SUGGESTION;
import static dev.weft.cleaning.detect.Finding.VALUE;
import static dev.weft.cleaning.detect.Finding.WHY;
import static dev.weft.cleaning.lineage.Impacts.IMPACT;
import static dev.weft.cleaning.lineage.Impacts.ROW;
import static dev.weft.cleaning.lineage.Impacts.TABLE;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.lineage.Impacts;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.worksheet.Worksheet;
import dev.weft.mediator.workspace.CheckCosts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.tools.RelBuilder;

/** Chooses the cells to ask about: by the chance of being wrong times the impact, per unit of cost. */
public final class Ranking {
    private static final String COST = "cost";
    private static final List<Field> COSTS = List.of(
            new Field("costed_table", DataType.TEXT),
            new Field("costed_column", DataType.TEXT),
            new Field(COST, DataType.DOUBLE));

    private final PlanRunner runner;
    private final Quality quality;
    private final Function<TableName, CheckCosts> costs;

    public Ranking(PlanRunner runner, Quality quality, Function<TableName, CheckCosts> costs) {
        this.runner = runner;
        this.quality = quality;
        this.costs = costs;
    }

    /** The best cells behind a query, best first. One that is too dear for what is left is passed over. */
    public List<Candidate> choose(RelNode query, Budget budget) {
        Impacts impacts = quality.lineage(runner).impacts(query);
        RelNode cells = impacts.plan(false);
        Map<String, TableName> tables = new HashMap<>();
        List<List<Object>> prices = new ArrayList<>();
        double cheapest = Double.MAX_VALUE;
        for (TableName table : impacts.tables()) {
            tables.put(table.toString(), table);
            CheckCosts ofTable = costs.apply(table);
            for (String column : runner.schema(table).columnNames()) {
                prices.add(List.of(table.toString(), column, ofTable.of(column)));
                cheapest = Math.min(cheapest, ofTable.of(column));
            }
        }
        List<Candidate> chosen = new ArrayList<>();
        Budget left = budget;
        try (Rows rows = runner.run(ranked(cells, runner.hold(Rows.of(COSTS, prices))))) {
            while (left.covers(cheapest) && chosen.size() < Worksheet.MOST_QUESTIONS && rows.next()) {
                Candidate cell = candidate(rows, tables);
                if (left.covers(cell.cost())) {
                    chosen.add(cell);
                    left = left.minus(cell.cost());
                }
            }
        }
        return chosen;
    }

    private static RelNode ranked(RelNode cells, RelNode prices) {
        RelBuilder b = Plans.on(cells).push(prices);
        b.join(
                JoinRelType.INNER,
                call("=", b.field(2, 0, TABLE), b.field(2, 1, 0)),
                call("=", b.field(2, 0, COLUMN), b.field(2, 1, 1)));
        b.project(b.fields(List.of(TABLE, ROW, COLUMN, VALUE, ERROR, WHY, SUGGESTION, CONFIDENCE, IMPACT, COST)));
        // Shorter keys first puts whole numbers in their own order.
        return b.sort(
                        b.desc(call("/", call("*", b.field(ERROR), b.field(IMPACT)), b.field(COST))),
                        b.field(TABLE),
                        call("length", b.field(ROW)),
                        b.field(ROW),
                        b.field(COLUMN))
                .build();
    }

    private static Candidate candidate(Rows row, Map<String, TableName> tables) {
        return new Candidate(
                requireNonNull(tables.get(text(row, 0))),
                text(row, 1),
                text(row, 2),
                (String) row.get(3),
                number(row, 4),
                text(row, 5),
                (String) row.get(6),
                (Double) row.get(7),
                number(row, 8),
                number(row, 9));
    }

    private static String text(Rows row, int column) {
        return (String) requireNonNull(row.get(column));
    }

    private static double number(Rows row, int column) {
        return ((Number) requireNonNull(row.get(column))).doubleValue();
    }
}
