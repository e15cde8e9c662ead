package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.TRUE;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.isTrue;
import static dev.weft.cleaning.scrub.RuleFormulas.not;
import static dev.weft.cleaning.scrub.RuleFormulas.refusal;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MAX;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.algebra.Windows;
import dev.weft.cleaning.layer.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** Takes the most similar value of a check's list. Each distinct value that breaks the check is looked up once. */
public final class Nearest implements Repair {
    private static final long MOST_PAIRS = 200_000_000;
    private static final int MOST_NAMED = 10;

    private final WhiteList list;
    private final double least;
    private final Optional<String> function;

    /** @param function the similarity of two texts; without it, 1 minus their edit distance over the longer length */
    public Nearest(Constraint constraint, double least, Optional<String> function) {
        this.list = WhiteList.of(constraint)
                .orElseThrow(() -> refusal(
                        "NEAREST needs a list to choose from, as in CHECK (city IN (SELECT name FROM lake.cities))."));
        this.least = least;
        this.function = function;
        DataType type =
                Types.of(similarity(Literals.text("a"), Literals.text("b")).getType());
        if (!type.isNumber() || type.isInteger()) {
            throw refusal("NEAREST needs a similarity from 0 to 1, and this function gives " + type + ".");
        }
    }

    @Override
    public ImmutableBitSet writes() {
        return ImmutableBitSet.of(list.column());
    }

    @Override
    public void weigh(Attempt attempt) {
        PlanRunner runner = attempt.rows().runner();
        long wrong = runner.count(wrong(attempt));
        long listed = runner.count(list.values(runner));
        if (wrong * listed > MOST_PAIRS) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "NEAREST would compare %,d wrong values with %,d listed ones in every query, and its limit is %,d pairs. Mend what is common first, as with SET, or link the tables with CREATE MATCH, which compares within blocks.",
                            wrong,
                            listed,
                            MOST_PAIRS));
        }
    }

    private RelNode wrong(Attempt attempt) {
        RexNode value = asText(attempt.rows().values().get(list.column()));
        return Summaries.of(attempt.rows(), attempt.open(), List.of(value))
                .distinct()
                .build();
    }

    @Override
    public RexNode apply(Attempt attempt) {
        Cells rows = attempt.rows();
        RexNode value = asText(rows.values().get(list.column()));
        List<RexNode> best = Summaries.join(rows, List.of(value), best(wrong(attempt), list.values(rows.runner())));
        RexNode tied = and(attempt.open(), isTrue(call(">", best.get(2), Literals.integer(1))));
        RexNode fits = call(
                "is not null",
                Expressions.tryCast(
                        best.get(0), Types.of(rows.values().get(list.column()).getType())));
        rows.set(list.column(), and(attempt.open(), fits, not(tied)), best.get(0), best.get(1));
        return tied;
    }

    /**
     * For a condition that names a few texts of the column: that a value is one of them, or near enough to become one.
     * Under edit distance a rougher form comes first, which a store can test.
     */
    List<RexNode> couldBecome(RexNode condition) {
        if (!(condition instanceof RexCall test)
                || !(test.isA(SqlKind.EQUALS) || Function.is(test, Comparisons.IN))
                || !(test.getOperands().get(0) instanceof RexInputRef column)
                || column.getIndex() != list.column()
                || !Types.same(column.getType(), Types.toCalcite(DataType.TEXT))) {
            return List.of();
        }
        List<RexNode> named = test.getOperands().subList(1, test.getOperands().size());
        if (named.size() > MOST_NAMED || !named.stream().allMatch(Literals::isConstant)) {
            return List.of();
        }
        List<RexNode> near = new ArrayList<>(List.of(condition));
        List<RexNode> roughlyNear = new ArrayList<>(List.of(condition));
        for (RexNode value : named) {
            near.add(call(">=", real(similarity(column, asText(value))), real(least)));
            roughlyNear.addAll(Pieces.heldBy(column, Literals.value(value) instanceof String text ? text : "", least));
        }
        return function.isEmpty() ? List.of(call("or", roughlyNear), call("or", near)) : List.of(call("or", near));
    }

    /** For each wrong value that is near enough to a listed one: itself, the nearest, how similar, and how many are as near. */
    private RelNode best(RelNode wrong, RelNode listed) {
        RelBuilder b = Plans.on(wrong).push(listed);
        b.join(JoinRelType.INNER, TRUE);
        RexNode one = b.field(0);
        RexNode other = b.field(1);
        if (function.isEmpty()) {
            // The difference in length alone rules most pairs out.
            b.filter(call(">=", share(call("least", length(one), length(other)), one, other), real(least)));
        }
        b.project(one, other, real(similarity(one, other)));
        b.filter(call(">=", b.field(2), real(least)));
        b.projectPlus(Windows.across(List.of(b.field(0)), b.aggregateCall(MAX, b.field(2))));
        b.filter(call("=", b.field(2), b.field(3)));
        return b.aggregate(b.groupKey(0), b.min(b.field(1)), b.max(b.field(2)), b.count())
                .build();
    }

    private RexNode similarity(RexNode one, RexNode other) {
        return function.map(name -> call(name, one, other))
                .orElseGet(() -> share(call("-", longer(one, other), call("edit_distance", one, other)), one, other));
    }

    /** One division, so that equal fractions are equal doubles, and 7 of 10 is at least 0.7. */
    private static RexNode share(RexNode characters, RexNode one, RexNode other) {
        return call("/", real(characters), real(longer(one, other)));
    }

    private static RexNode longer(RexNode one, RexNode other) {
        return call("greatest", length(one), length(other), Literals.integer(1));
    }

    private static RexNode length(RexNode text) {
        return call("length", text);
    }
}
