package dev.weft.cleaning.count;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.integer;
import static dev.weft.cleaning.count.LargeTable.CELLS;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Has the engine pick the rows in question and set their votes beside them. Only groups that disagree are tallied in
 * full; of the others the size says all.
 */
final class EngineCases implements Counting.Cases {
    private static final List<String> TALLY =
            List.of("size", "filled", "own", "first", "first_rows", "second", "second_rows");

    private final PlanRunner runner;
    private final RelNode table;
    private final int width;
    private final List<Counting.Pair> pairs;

    /** For each pair, where its tally starts in a row; absent if no group disagrees. */
    private final Map<Counting.Pair, Integer> tallies = new HashMap<>();

    /** For each left column, where the size of the row's group stands. */
    private final Map<Integer, Integer> sizes = new HashMap<>();

    private final Rows rows;

    EngineCases(PlanRunner runner, RelNode table, List<Set<@Nullable String>> doubted, List<Counting.Pair> pairs) {
        this.runner = runner;
        this.table = table;
        this.width = doubted.size();
        this.pairs = pairs;
        RelBuilder b = runner.builder().push(table);
        List<RexNode> reasons = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            addDoubted(b, CELLS + column, doubted.get(column), reasons);
        }
        pairs.forEach(pair -> addTally(b, pair, reasons));
        if (reasons.isEmpty()) {
            rows = Rows.of(List.of(), List.of());
            return;
        }
        b.push(runner.hold(b.filter(b.or(reasons)).build()));
        pairs.stream().map(Counting.Pair::left).distinct().forEach(left -> addSize(b, left));
        rows = runner.run(b.build());
    }

    private void addDoubted(RelBuilder b, int field, Set<@Nullable String> values, List<RexNode> reasons) {
        List<List<String>> texts = new ArrayList<>();
        for (String value : values) {
            if (value == null) {
                reasons.add(b.isNull(b.field(field)));
            } else {
                texts.add(List.of(value));
            }
        }
        if (!texts.isEmpty()) {
            int place = b.fields().size();
            b.push(runner.hold(Rows.of(List.of(new Field("doubted", DataType.TEXT)), texts)));
            b.join(JoinRelType.LEFT, b.equals(b.field(2, 0, field), b.field(2, 1, 0)));
            reasons.add(b.isNotNull(b.field(place)));
        }
    }

    private void addTally(RelBuilder b, Counting.Pair pair, List<RexNode> reasons) {
        RelNode tally = runner.hold(tally(pair));
        if (runner.count(tally) == 0) {
            return;
        }
        int start = b.fields().size() + 2;
        tallies.put(pair, start);
        b.push(tally)
                .join(
                        JoinRelType.LEFT,
                        b.equals(b.field(2, 0, CELLS + pair.left()), b.field(2, 1, 0)),
                        b.equals(marked(b.field(2, 0, CELLS + pair.right())), b.field(2, 1, 1)));
        RexNode clear = call("*", b.field(start + TALLY.indexOf("filled")), Literals.of(Votes.CLEAR, DataType.DOUBLE));
        reasons.add(call("<", b.field(start + TALLY.indexOf("own")), clear));
    }

    /** A text that is never NULL, so that NULLs find each other in a join. */
    private static RexNode marked(RexNode value) {
        return call("coalesce", call("||", Literals.text("="), value), Literals.text(""));
    }

    /** For each value of each group that has several: the group, the marked value, and the {@link #TALLY}. */
    private RelNode tally(Counting.Pair pair) {
        RelBuilder b = runner.builder().push(table);
        b.project(
                List.of(b.field(CELLS + pair.left()), b.field(CELLS + pair.right())), List.of("group", "value"), true);
        b.aggregate(b.groupKey(0, 1), b.count().as("rows"), b.count(b.field(1)).as("own"));
        RelNode counted = runner.hold(b.build());
        b.push(counted).push(counted).aggregate(b.groupKey(0), b.count());
        b.filter(call(">", b.field(1), integer(1)));
        b.join(JoinRelType.INNER, b.equals(b.field(2, 0, 0), b.field(2, 1, 0)));
        RexNode place = b.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                .over()
                .partitionBy(b.field("group"))
                .orderBy(b.desc(b.field("own")), b.field("value"))
                .rowsTo(b.currentRow())
                .toRex();
        b.projectPlus(b.alias(place, "place"));
        return b.project(
                        b.field("group"),
                        marked(b.field("value")),
                        Expressions.cast(inGroup(b, b.sum(b.field("rows"))), DataType.BIGINT),
                        Expressions.cast(inGroup(b, b.sum(b.field("own"))), DataType.BIGINT),
                        b.field("own"),
                        atPlace(b, 1, "value"),
                        atPlace(b, 1, "own"),
                        atPlace(b, 2, "value"),
                        atPlace(b, 2, "own"))
                .build();
    }

    private static RexNode atPlace(RelBuilder b, int place, String field) {
        RexNode isThere = call("=", b.field("place"), integer(place));
        return inGroup(b, b.max(call("case", isThere, b.field(field), Literals.untypedNull())));
    }

    private static RexNode inGroup(RelBuilder b, RelBuilder.AggCall aggregate) {
        return aggregate.over().partitionBy(b.field("group")).rowsUnbounded().toRex();
    }

    private void addSize(RelBuilder b, int left) {
        sizes.put(left, b.fields().size() + 1);
        b.push(table).aggregate(b.groupKey(CELLS + left), b.count());
        b.join(JoinRelType.LEFT, b.equals(b.field(2, 0, CELLS + left), b.field(2, 1, 0)));
    }

    @Override
    public Counting.@Nullable Case next() {
        if (!rows.next()) {
            return null;
        }
        List<@Nullable String> cells = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            cells.add(text(CELLS + column));
        }
        List<Votes> votes =
                pairs.stream().map(pair -> votes(pair, cells.get(pair.right()))).toList();
        return new Counting.Case(requireNonNull(text(0)), number(1), cells, votes);
    }

    private Votes votes(Counting.Pair pair, @Nullable String own) {
        Integer at = tallies.get(pair);
        if (at == null || rows.get(at) == null) {
            long size = number(requireNonNull(sizes.get(pair.left())));
            return Votes.unanimous(size, size == 0 ? null : own);
        }
        return new Votes(
                number(at), number(at + 1), number(at + 2), text(at + 3), number(at + 4), text(at + 5), number(at + 6));
    }

    private @Nullable String text(int field) {
        return (String) rows.get(field);
    }

    private long number(int field) {
        return rows.get(field) instanceof Long number ? number : 0;
    }

    @Override
    public void close() {
        rows.close();
    }
}
