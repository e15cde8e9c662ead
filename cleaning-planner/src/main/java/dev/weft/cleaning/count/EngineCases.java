package dev.weft.cleaning.count;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.integer;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.whole;
import static dev.weft.cleaning.count.CountedByEngine.CELLS;
import static dev.weft.cleaning.count.Tallies.marked;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.algebra.Windows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Has the engine pick the rows in question, and reads them beside their votes. Only groups that disagree are tallied in
 * full; of the others the size says all. Each join is a narrow plan of its own, since the time to plan a chain of
 * joins grows with the square of its length.
 */
final class EngineCases implements Counting.Cases {
    private static final int PARTS_PER_PLAN = 16;

    /** Where the {@link Votes} start in a row of {@link #tally}. */
    private static final int VOTES = 2;

    private final PlanRunner runner;
    private final RelNode table;
    private final int width;
    private final List<Counting.Pair> pairs;

    /** The rows in question, each followed by its number, in that order. */
    private final Rows rows;

    /** A row's number, a topic and a tally, in the same order. A topic is a pair's place, or a {@link #sizeTopic}. */
    private final Rows tallies;

    private boolean hasTally;

    EngineCases(PlanRunner runner, RelNode table, List<Set<@Nullable String>> doubted, List<Counting.Pair> pairs) {
        this.runner = runner;
        this.table = table;
        this.width = doubted.size();
        this.pairs = pairs;
        List<RelNode> keys = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            if (!doubted.get(column).isEmpty()) {
                keys.add(holding(CELLS + column, doubted.get(column)));
            }
        }
        Map<Counting.Pair, RelNode> disputes = new LinkedHashMap<>();
        pairs.forEach(pair -> disputes.put(pair, runner.hold(tally(pair))));
        disputes.values().removeIf(tally -> runner.count(tally) == 0);
        disputes.forEach((pair, tally) -> keys.add(contested(pair, tally)));
        Rows none = Rows.of(List.of(), List.of());
        if (keys.isEmpty()) {
            rows = none;
            tallies = none;
            return;
        }
        RelNode asked = runner.hold(numbered(union(keys).distinct().build()));
        List<RelNode> parts = new ArrayList<>();
        disputes.forEach((pair, tally) -> parts.add(votes(asked, pair, tally)));
        pairs.stream().map(Counting.Pair::left).distinct().forEach(left -> parts.add(sizes(asked, left)));
        tallies = parts.isEmpty() ? none : runner.run(union(parts).sort(0).build());
        try {
            hasTally = tallies.next();
            rows = runner.run(runner.builder().push(asked).sort(CELLS + width).build());
        } catch (RuntimeException e) {
            tallies.close();
            throw e;
        }
    }

    private RelBuilder union(List<RelNode> parts) {
        List<RelNode> held = Lists.partition(parts, PARTS_PER_PLAN).stream()
                .map(some -> runner.hold(
                        runner.builder().pushAll(some).union(true, some.size()).build()))
                .toList();
        return runner.builder().pushAll(held).union(true, held.size());
    }

    /** The keys and occurrences of the rows that hold one of these values. */
    private RelNode holding(int field, Set<@Nullable String> values) {
        List<List<String>> marked = new ArrayList<>();
        values.forEach(value -> marked.add(List.of(Tallies.marked(value))));
        RelBuilder b = runner.builder().push(table);
        b.push(runner.hold(Rows.of(List.of(new Field("doubted", DataType.TEXT)), marked)));
        b.join(JoinRelType.INNER, b.equals(marked(b.field(2, 0, field)), b.field(2, 1, 0)));
        return b.project(b.field(0), b.field(1)).build();
    }

    /** The keys and occurrences of the rows whose value {@link Votes#isContested is contested}. */
    private RelNode contested(Counting.Pair pair, RelNode tally) {
        RelBuilder b = runner.builder().push(table).push(tally);
        b.filter(Tallies.isContested(b, VOTES));
        return joinTally(b, pair).project(b.field(0), b.field(1)).build();
    }

    private static RelBuilder joinTally(RelBuilder b, Counting.Pair pair) {
        return b.join(
                JoinRelType.INNER,
                b.equals(b.field(2, 0, CELLS + pair.left()), b.field(2, 1, 0)),
                b.equals(marked(b.field(2, 0, CELLS + pair.right())), b.field(2, 1, 1)));
    }

    private RelNode numbered(RelNode keys) {
        RelBuilder b = runner.builder().push(table).push(keys);
        b.join(
                JoinRelType.INNER,
                b.equals(b.field(2, 0, 0), b.field(2, 1, 0)),
                b.equals(b.field(2, 0, 1), b.field(2, 1, 1)));
        b.project(b.fields().subList(0, CELLS + width));
        return b.projectPlus(Windows.rowNumber(b, List.of(), List.of())).build();
    }

    private RelNode votes(RelNode asked, Counting.Pair pair, RelNode tally) {
        RelBuilder b = joinTally(runner.builder().push(asked).push(tally), pair);
        List<RexNode> fields = new ArrayList<>(List.of(b.field(CELLS + width), count(pairs.indexOf(pair))));
        fields.addAll(b.fields().subList(CELLS + width + 1 + VOTES, b.fields().size()));
        return b.project(fields).build();
    }

    private RelNode sizes(RelNode asked, int left) {
        RelBuilder b = runner.builder().push(asked).push(table);
        b.aggregate(b.groupKey(CELLS + left), b.count());
        b.join(JoinRelType.INNER, b.equals(b.field(2, 0, CELLS + left), b.field(2, 1, 0)));
        RexNode size = b.field(CELLS + width + 2);
        return b.project(
                        b.field(CELLS + width),
                        count(sizeTopic(left)),
                        size,
                        count(0),
                        count(0),
                        NO_TEXT,
                        count(0),
                        NO_TEXT,
                        count(0))
                .build();
    }

    private static long sizeTopic(int left) {
        return -1L - left;
    }

    private static RexNode count(long number) {
        return Literals.of(number, DataType.BIGINT);
    }

    /** For each value of each group that has several: the group, the marked value, and its {@link Votes}. */
    private RelNode tally(Counting.Pair pair) {
        RelBuilder b = runner.builder().push(table);
        Tallies.count(b, List.of(b.field(CELLS + pair.left())), b.field(CELLS + pair.right()));
        RelNode counted = runner.hold(b.build());
        b.push(counted).push(counted).aggregate(b.groupKey(0), b.count());
        b.filter(call(">", b.field(1), integer(1)));
        b.join(JoinRelType.INNER, b.equals(b.field(2, 0, 0), b.field(2, 1, 0)));
        return Tallies.votes(b, 1).build();
    }

    @Override
    public Counting.@Nullable Case next() {
        if (!rows.next()) {
            return null;
        }
        List<@Nullable String> cells = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            cells.add((String) rows.get(CELLS + column));
        }
        Map<Long, Votes> byTopic = new HashMap<>();
        for (; hasTally && whole(tallies.get(0)) == whole(rows.get(CELLS + width)); hasTally = tallies.next()) {
            byTopic.put(whole(tallies.get(1)), Tallies.read(tallies, VOTES));
        }
        List<Votes> votes = new ArrayList<>();
        for (Counting.Pair pair : pairs) {
            Votes group = byTopic.get(sizeTopic(pair.left()));
            Votes agreed =
                    group == null ? Votes.unanimous(0, null) : Votes.unanimous(group.size(), cells.get(pair.right()));
            votes.add(byTopic.getOrDefault((long) votes.size(), agreed));
        }
        return new Counting.Case((String) requireNonNull(rows.get(0)), whole(rows.get(1)), cells, votes);
    }

    @Override
    public void close() {
        try (tallies) {
            rows.close();
        }
    }
}
