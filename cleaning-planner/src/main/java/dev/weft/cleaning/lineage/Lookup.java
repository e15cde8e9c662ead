package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.score.CellScores;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Turns lineage into numbers, by joining a traced plan to the stored scores. This is done as late as can be, so that
 * the filters and joins beneath can still go to their stores and only surviving rows are looked up.
 */
final class Lookup {
    private static final RexNode ONE = Literals.of(1.0, DataType.DOUBLE);

    private final PlanRunner runner;
    private final Function<TableName, CellScores> scores;
    private final Traced input;
    private final RelBuilder b;
    private final Map<Factor.Cell, RexNode> found = new HashMap<>();

    Lookup(PlanRunner runner, Function<TableName, CellScores> scores, Traced input) {
        this.runner = runner;
        this.scores = scores;
        this.input = input;
        this.b = Plans.on(input.plan());
    }

    /** The traced plan, followed by whatever columns the lookups so far have added. */
    RelNode plan() {
        return b.peek();
    }

    /** The expressions with each question answered. The questions' lineages are the input's, from the given one on. */
    List<RexNode> answer(List<RexNode> expressions, List<RexCall> questions, int first) {
        return new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return Reads.isCleanliness(call)
                        ? Traced.typed(
                                cleanliness(input.lineages().get(first + questions.indexOf(call))), call.getType())
                        : super.visitCall(call);
            }
        }.apply(expressions);
    }

    /** The product of the factors, as an expression on the {@link #plan}. */
    RexNode cleanliness(List<Factor> lineage) {
        List<RexNode> terms = new ArrayList<>();
        List<Factor.Cell> earlier = new ArrayList<>();
        for (Factor factor : lineage) {
            if (factor instanceof Factor.Cell cell) {
                RexNode score = found.computeIfAbsent(cell, this::score);
                terms.add(b.call(SqlStdOperatorTable.CASE, isAbsentOrAmong(cell, earlier), ONE, score));
                earlier.add(cell);
            } else if (factor instanceof Factor.Score merged) {
                terms.add(b.call(SqlStdOperatorTable.COALESCE, carried(merged.place()), ONE));
            }
        }
        return product(terms);
    }

    /** Balanced, since a wide row would otherwise nest deeper than engines allow. */
    private static RexNode product(List<RexNode> terms) {
        if (terms.size() <= 1) {
            return terms.isEmpty() ? ONE : terms.get(0);
        }
        int half = terms.size() / 2;
        return call("*", product(terms.subList(0, half)), product(terms.subList(half, terms.size())));
    }

    /** A table that is read twice can bring the same cell twice, and only the keys tell. */
    private RexNode isAbsentOrAmong(Factor.Cell cell, List<Factor.Cell> others) {
        List<RexNode> cases =
                new ArrayList<>(List.of(b.isNull(carried(cell.key().get(0)))));
        for (Factor.Cell other : others) {
            if (other.column().equals(cell.column())) {
                cases.add(b.equals(key(cell), key(other)));
            }
        }
        return b.or(cases);
    }

    private RexNode score(Factor.Cell cell) {
        CellScores table = scores.apply(cell.column().table());
        String column = cell.column().column();
        RexNode usual = Literals.of(table.summary().column(column).orElseThrow().usual(), DataType.DOUBLE);
        if (cell.value() == Factor.Cell.NOT_CARRIED) {
            return usual;
        }
        RexNode key = key(cell);
        RexNode value = Expressions.cast(carried(cell.value()), DataType.TEXT);
        b.push(table.doubted(runner, column, cell.repaired()))
                .join(
                        JoinRelType.LEFT,
                        b.equals(key, b.field(2, 1, 0)),
                        call("is not distinct from", value, b.field(2, 1, 1)));
        RexNode error = b.field(b.fields().size() - 1);
        return b.call(SqlStdOperatorTable.CASE, b.isNull(error), usual, call("-", ONE, error));
    }

    private RexNode key(Factor.Cell cell) {
        return RowKey.written(cell.key().stream().map(this::carried).toList());
    }

    private RexNode carried(int place) {
        return b.field(input.width() + place);
    }
}
