package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/** Writes the plan that compares the candidates of all passes. A pass leaves out those of the passes before it. */
final class Pairs {
    static final int LEFT = 0;
    static final int RIGHT = 1;
    static final int SCORE = 2;

    /** These cannot fail, so they are worked out once for a row and not for each of its pairs. */
    private static final Set<String> ONCE_A_ROW = Set.of(
            "unless_blank",
            "lower",
            "upper",
            "btrim",
            "||",
            "concat",
            "concat_ws",
            "replace",
            "left",
            "right",
            "soundex",
            "metaphone",
            "cologne");

    private final Records records;
    private final Match match;
    private final RexNode score;
    private final RexNode condition;

    /** Asks the records for what is compared. */
    Pairs(Records records) {
        this.records = records;
        match = records.match();
        score = onRecords(WeightedSum.of(match.similarity().score()));
        condition = onRecords(match.similarity().condition());
    }

    /** The records' width is not known yet, so even fields stand for the left record's and odd ones for the right's. */
    private RexNode onRecords(RexNode term) {
        return term.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return ofOneRow(column).orElseThrow();
            }

            @Override
            public RexNode visitCall(RexCall call) {
                return (cannotFail(call) ? ofOneRow(call) : Optional.<RexNode>empty())
                        .orElseGet(() -> super.visitCall(call));
            }
        });
    }

    private Optional<RexNode> ofOneRow(RexNode term) {
        return Stream.of(0, 1)
                .flatMap(side -> match
                        .onSide(side, term)
                        .<RexNode>map(value -> new RexInputRef(2 * records.add(side, value) + side, term.getType()))
                        .stream())
                .findFirst();
    }

    private static boolean cannotFail(RexNode term) {
        return !(term instanceof RexCall call)
                || ((ONCE_A_ROW.contains(call.getOperator().getName())
                                || call.isA(SqlKind.COALESCE)
                                || (call.isA(SqlKind.CAST)
                                        && Types.of(call.getType()).equals(DataType.TEXT)))
                        && call.getOperands().stream().allMatch(Pairs::cannotFail));
    }

    /** The numbers of the two records and the score, for each pair with one record from each of these. */
    RelNode between(RelNode left, RelNode right) {
        RelBuilder b = Plans.builder(left.getCluster());
        for (int pass = 0; pass < match.passes().size(); pass++) {
            b.push(found(pass, inRole(left, 0), inRole(right, 1)));
        }
        return b.union(true, match.passes().size()).build();
    }

    private RelNode inRole(RelNode rows, int side) {
        RelBuilder b = Plans.on(rows);
        return b.filter(b.field(records.role(side))).build();
    }

    private RelNode found(int at, RelNode left, RelNode right) {
        Pass pass = match.passes().get(at);
        RelBuilder b = Plans.on(pass instanceof Pass.Neighbourhood sorted ? withNeighbours(left, sorted) : left);
        int width = b.fields().size();
        b.push(right);
        IntFunction<RexNode> first = field -> b.field(2, 0, field);
        IntFunction<RexNode> second = field -> b.field(2, 1, field);
        List<RexNode> on = new ArrayList<>();
        on.add(
                pass instanceof Pass.Neighbourhood
                        ? call("=", first.apply(width - 1), second.apply(records.place(pass)))
                        : offers(pass, first, second));
        if (!match.links()) {
            on.add(call("<", first.apply(records.number()), second.apply(records.number())));
        }
        for (Pass earlier : match.passes().subList(0, at)) {
            on.add(call("not", call("is true", offers(earlier, first, second))));
        }
        b.join(JoinRelType.INNER, on);
        RexShuttle placed = new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef field) {
                return b.field(field.getIndex() / 2 + field.getIndex() % 2 * width);
            }
        };
        b.filter(condition.accept(placed));
        b.project(b.field(records.number()), b.field(width + records.number()), score.accept(placed));
        return b.filter(match.similarity().isReachedBy(b.field(SCORE))).build();
    }

    /** Each row once for every place in its window, which comes last. An equality then finds the neighbour. */
    private RelNode withNeighbours(RelNode rows, Pass.Neighbourhood pass) {
        RelBuilder b = Plans.on(rows);
        RexNode place = b.field(records.place(pass));
        RexNode reach = Literals.integer(pass.window() - 1L);
        b.projectPlus(Expressions.shortSeries(call("-", place, reach), call("+", place, reach)));
        return new Unnest(b.peek(), List.of(b.fields().size() - 1));
    }

    private RexNode offers(Pass pass, IntFunction<RexNode> first, IntFunction<RexNode> second) {
        if (pass instanceof Pass.Neighbourhood sorted) {
            RexNode apart = call("-", first.apply(records.place(pass)), second.apply(records.place(pass)));
            return call("<", call("abs", apart), Literals.integer(sorted.window()));
        }
        return RexUtil.composeConjunction(
                Literals.REX,
                records.keys(pass).stream()
                        .map(key -> call("=", first.apply(key), second.apply(key)))
                        .toList());
    }
}
