package dev.weft.cleaning.count;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.whole;
import static dev.weft.cleaning.count.CountedByEngine.CELLS;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.cluster.Sought;
import dev.weft.linkage.cluster.Unpivot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Has a cluster pick the rows in question and their votes in one plan, which holds nothing. All columns and pairs are
 * unpivoted, so the table is scanned at most five times however many there are.
 */
final class ClusterCases implements Counting.Cases {
    /** A row of {@link #tallies} starts with a pair's place, a group and a marked value. */
    private static final int VOTES = 3;

    private final PlanRunner runner;
    private final RelNode own;
    private final List<Set<@Nullable String>> doubted;
    private final List<Counting.Pair> pairs;
    private final List<Integer> places;

    /** Each row in question once for each pair, followed by its place and the votes. */
    private final Rows rows;

    private boolean hasRow;

    /** Takes the table, and the same without what other tables say of its rows. */
    ClusterCases(
            PlanRunner runner,
            RelNode table,
            RelNode own,
            List<Set<@Nullable String>> doubted,
            List<Counting.Pair> pairs) {
        this.runner = runner;
        this.own = own;
        this.doubted = doubted;
        this.pairs = pairs;
        this.places = IntStream.range(0, pairs.size()).boxed().toList();
        List<Integer> columns = IntStream.range(0, doubted.size())
                .filter(column -> !doubted.get(column).isEmpty())
                .boxed()
                .toList();
        List<RelNode> keys = new ArrayList<>();
        if (!columns.isEmpty()) {
            boolean areOwn = CELLS + Collections.max(columns) < own.getRowType().getFieldCount();
            keys.add(holding(areOwn ? own : table, columns));
        }
        if (!pairs.isEmpty()) {
            keys.add(contested());
        }
        rows = keys.isEmpty() ? Rows.of(List.of(), List.of()) : runner.run(asked(table, keys));
        try {
            hasRow = rows.next();
        } catch (RuntimeException e) {
            rows.close();
            throw e;
        }
    }

    /** The keys and occurrences of the rows that hold a doubted value, and of a few others. */
    private RelNode holding(RelNode table, List<Integer> columns) {
        RelBuilder b = Unpivot.repeat(runner.builder().push(table), columns);
        RexNode column = b.field(b.fields().size() - 1);
        RexNode cell = Unpivot.choose(column, Maps.toMap(columns, each -> b.field(CELLS + each)));
        Sought.keep(
                b,
                call("||", asText(column), Tallies.marked(cell)),
                columns.stream().flatMap(each -> doubted.get(each).stream().map(it -> each + Tallies.marked(it))));
        return b.project(b.field(0), b.field(1)).build();
    }

    /** The keys and occurrences of the rows whose value is contested. */
    private RelNode contested() {
        RelBuilder tallies = tallies();
        tallies.filter(Tallies.isContested(tallies, VOTES));
        RelBuilder b = join(runner.builder().push(own), tallies.build(), JoinRelType.INNER);
        return b.project(b.field(0), b.field(1)).build();
    }

    private RelNode asked(RelNode table, List<RelNode> keys) {
        RelBuilder b = runner.builder().push(table).pushAll(keys).union(true, keys.size());
        b.semiJoin(b.equals(b.field(2, 0, 0), b.field(2, 1, 0)), b.equals(b.field(2, 0, 1), b.field(2, 1, 1)));
        if (!pairs.isEmpty()) {
            join(b, tallies().build(), JoinRelType.LEFT);
        }
        return b.sort(0, 1).build();
    }

    private RelBuilder tallies() {
        RelBuilder b = Unpivot.repeat(runner.builder().push(own), places);
        RexNode place = b.field(b.fields().size() - 1);
        Tallies.count(b, List.of(place, side(b, Counting.Pair::left)), side(b, Counting.Pair::right));
        return Tallies.votes(b.filter(b.isNotNull(b.field(1))), 2);
    }

    /** Repeats each row for each pair, followed by its place and the votes. */
    private RelBuilder join(RelBuilder b, RelNode tallies, JoinRelType type) {
        int place = b.fields().size();
        Unpivot.repeat(b, places);
        List<RexNode> fields = new ArrayList<>(b.fields());
        fields.addAll(List.of(side(b, Counting.Pair::left), Tallies.marked(side(b, Counting.Pair::right))));
        b.project(fields).push(tallies);
        b.join(
                type,
                IntStream.range(0, VOTES)
                        .mapToObj(at -> b.equals(b.field(2, 0, place + at), b.field(2, 1, at)))
                        .toList());
        return b.projectExcept(b.fields().subList(place + 1, place + 2 * VOTES));
    }

    /** A row's cell on one side of the pair whose place is its last field. */
    private RexNode side(RelBuilder b, ToIntFunction<Counting.Pair> side) {
        return Unpivot.choose(
                b.field(b.fields().size() - 1),
                Maps.toMap(places, place -> b.field(CELLS + side.applyAsInt(pairs.get(place)))));
    }

    @Override
    public Counting.@Nullable Case next() {
        while (hasRow) {
            Counting.Case row = read();
            if (row.votes().stream().anyMatch(Votes::isContested)
                    || IntStream.range(0, doubted.size())
                            .anyMatch(at -> doubted.get(at).contains(row.cells().get(at)))) {
                return row;
            }
        }
        return null;
    }

    private Counting.Case read() {
        String key = (String) requireNonNull(rows.get(0));
        long occurrence = whole(rows.get(1));
        List<@Nullable String> cells = new ArrayList<>();
        doubted.forEach(unused -> cells.add((String) rows.get(CELLS + cells.size())));
        List<Votes> votes = new ArrayList<>(Collections.nCopies(pairs.size(), Votes.unanimous(0, null)));
        int place = CELLS + cells.size();
        for (; hasRow && key.equals(rows.get(0)) && occurrence == whole(rows.get(1)); hasRow = rows.next()) {
            if (!pairs.isEmpty()) {
                votes.set((int) whole(rows.get(place)), Tallies.read(rows, place + 1));
            }
        }
        return new Counting.Case(key, occurrence, cells, votes);
    }

    @Override
    public void close() {
        rows.close();
    }
}
