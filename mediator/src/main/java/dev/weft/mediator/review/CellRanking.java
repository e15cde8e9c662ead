package dev.weft.mediator.review;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.detect.ScoreFields.COLUMN;
import static dev.weft.cleaning.detect.ScoreFields.CONFIDENCE;
import static dev.weft.cleaning.detect.ScoreFields.ERROR;
import static dev.weft.cleaning.detect.ScoreFields.SUGGESTION;
import static dev.weft.cleaning.detect.ScoreFields.VALUE;
import static dev.weft.cleaning.detect.ScoreFields.WHY;
import static dev.weft.cleaning.lineage.Impacts.DOUBTED;
import static dev.weft.cleaning.lineage.Impacts.IMPACT;
import static dev.weft.cleaning.lineage.Impacts.ROW;
import static dev.weft.cleaning.lineage.Impacts.TABLE;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.learn.Example;
import dev.weft.cleaning.learn.Syllabus;
import dev.weft.cleaning.lineage.Impacts;
import dev.weft.cleaning.score.CellScores;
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
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/** Draws up a shortlist of the cells behind a query, from which a {@link Syllabus} chooses those to ask about. */
final class CellRanking {
    /** About how many cells of each band of doubt are looked at, in all columns together. */
    private static final int SHORTLIST = 50_000;

    private static final String COST = "cost";
    private static final String IS_KEY = "is_key";
    private static final String LOT = "lot";
    private static final String PLACE = "place";
    private static final List<Field> COSTS = List.of(
            new Field("costed_table", DataType.TEXT),
            new Field("costed_column", DataType.TEXT),
            new Field(COST, DataType.DOUBLE),
            new Field(IS_KEY, DataType.BOOLEAN));

    private final PlanRunner runner;
    private final Quality quality;
    private final Function<TableName, CheckCosts> costs;

    CellRanking(PlanRunner runner, Quality quality, Function<TableName, CheckCosts> costs) {
        this.runner = runner;
        this.quality = quality;
        this.costs = costs;
    }

    /** The cells behind a query that a budget is best spent on, in the order in which to ask them one by one. */
    List<Candidate> choose(RelNode query, Budget budget) {
        Impacts impacts = quality.lineage(runner).impacts(query);
        RelNode cells = impacts.plan(true);
        Syllabus syllabus = new Syllabus();
        Map<String, TableName> tables = new HashMap<>();
        List<List<Object>> prices = new ArrayList<>();
        double cheapest = Double.MAX_VALUE;
        for (TableName table : impacts.tables()) {
            tables.put(table.toString(), table);
            CheckCosts ofTable = costs.apply(table);
            CellScores scores = quality.cells(table);
            for (String column : runner.schema(table).columnNames()) {
                prices.add(List.of(
                        table.toString(),
                        column,
                        ofTable.of(column),
                        scores.key().columns().contains(column)));
                cheapest = Math.min(cheapest, ofTable.of(column));
            }
            scores.answers()
                    .forEach(it ->
                            syllabus.answered(new ColumnName(table, it.column()), new Example(it.was(), it.value())));
        }
        int most =
                (int) Math.min(Worksheet.MOST_QUESTIONS, Math.ceil(budget.left().doubleValue() / cheapest));
        int perBand = Math.max(most, SHORTLIST / Math.max(1, prices.size()));
        List<Candidate> shortlist = new ArrayList<>();
        try (Rows rows = runner.run(shortlist(cells, runner.hold(Rows.of(COSTS, prices)), perBand))) {
            while (rows.next()) {
                shortlist.add(candidate(rows, tables));
            }
        }
        return syllabus.choose(shortlist, budget.left(), Worksheet.MOST_QUESTIONS);
    }

    /**
     * The cells of greatest gain in each column and band of doubt. Ties go by a hash, so that questions spread over the
     * table. A row's own key is asked about only if it is doubted.
     */
    private static RelNode shortlist(RelNode cells, RelNode prices, int perBand) {
        RelBuilder b = Plans.on(cells).push(prices);
        b.join(
                JoinRelType.INNER,
                call("=", b.field(2, 0, TABLE), b.field(2, 1, 0)),
                call("=", b.field(2, 0, COLUMN), b.field(2, 1, 1)));
        b.filter(b.or(b.field(DOUBTED), b.not(b.field(IS_KEY))));
        b.projectPlus(b.alias(call("fingerprint", b.field(ROW), b.field(COLUMN)), LOT));
        RexNode band = call("ceil", call("*", b.field(ERROR), Literals.of(4.0, DataType.DOUBLE)));
        RexNode place = b.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                .over()
                .partitionBy(b.field(TABLE), b.field(COLUMN), b.field(DOUBTED), band)
                .orderBy(b.desc(call("*", b.field(ERROR), b.field(IMPACT))), b.field(LOT))
                .rowsTo(b.currentRow())
                .toRex();
        b.projectPlus(b.alias(place, PLACE)).filter(call("<=", b.field(PLACE), Literals.integer(perBand)));
        b.project(b.fields(
                List.of(TABLE, ROW, COLUMN, VALUE, ERROR, WHY, SUGGESTION, CONFIDENCE, IMPACT, COST, DOUBTED, LOT)));
        return b.sort(b.field(LOT), b.field(TABLE)).build();
    }

    private static Candidate candidate(Rows row, Map<String, TableName> tables) {
        return new Candidate(
                requireNonNull(tables.get(text(row, 0))),
                text(row, 1),
                text(row, 2),
                (String) row.get(3),
                number(row, 4),
                row.get(5) instanceof String why ? why : "nothing doubts it; the answer speaks for cells like it",
                (String) row.get(6),
                (Double) row.get(7),
                number(row, 8),
                number(row, 9),
                Boolean.TRUE.equals(row.get(10)));
    }

    private static String text(Rows row, int column) {
        return (String) requireNonNull(row.get(column));
    }

    private static double number(Rows row, int column) {
        return ((Number) requireNonNull(row.get(column))).doubleValue();
    }
}
