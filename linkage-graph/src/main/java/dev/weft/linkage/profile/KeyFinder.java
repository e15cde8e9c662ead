package dev.weft.linkage.profile;

import com.google.common.collect.Sets;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.cluster.Unpivot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** Tells which sets of a table's columns are keys. Every key is checked on all rows; a sample only rules some out. */
public final class KeyFinder {
    private static final int SAMPLE_ROWS = 20_000;
    private static final int CLASHES_KEPT = 1000;

    private final PlanRunner runner;
    private final RelNode held;
    private final long rows;
    private final Map<ImmutableBitSet, RelNode> clashes = new LinkedHashMap<>();

    /** Takes all of a table's rows, which are read several times, and counts them. */
    public KeyFinder(PlanRunner runner, RelNode held) {
        this(runner, held, runner.count(held));
    }

    KeyFinder(PlanRunner runner, RelNode held, long rows) {
        this.runner = runner;
        this.held = held;
        this.rows = rows;
    }

    public long rows() {
        return rows;
    }

    /** All sets of this many of the columns, the leftmost first. */
    public static List<ImmutableBitSet> combinations(ImmutableBitSet columns, int size) {
        return size > columns.cardinality()
                ? List.of()
                : Sets.combinations(columns.asSet(), size).stream()
                        .map(ImmutableBitSet::of)
                        .sorted()
                        .toList();
    }

    /** The candidates that are never NULL and differ in every row, in their order. Take only as many as needed. */
    public Stream<ImmutableBitSet> keysAmong(List<ImmutableBitSet> candidates) {
        if (rows <= SAMPLE_ROWS) {
            return unique(held, candidates, rows).stream();
        }
        RelNode sample = runner.builder().push(held).limit(0, SAMPLE_ROWS).build();
        List<ImmutableBitSet> likely = unique(sample, candidates, SAMPLE_ROWS);
        return runner.isRemote(held)
                ? unique(held, likely, rows).stream()
                : likely.stream().filter(this::isKey);
    }

    /** Columns that are nearly a key pass any sample, as do all sets that contain them. Their clashes rule those out. */
    private boolean isKey(ImmutableBitSet columns) {
        for (Map.Entry<ImmutableBitSet, RelNode> failed : clashes.entrySet()) {
            if (columns.contains(failed.getKey())
                    && runner.count(clashes(rowsWith(failed.getKey(), failed.getValue()), columns)) > 0) {
                return false;
            }
        }
        RelNode found = runner.hold(clashes(held, columns));
        if (runner.count(found) == 0) {
            return true;
        }
        clashes.put(columns, found);
        return false;
    }

    /** Some of the columns' values that repeat or have a NULL. */
    private RelNode clashes(RelNode input, ImmutableBitSet columns) {
        RelBuilder b = runner.builder().push(input);
        b.aggregate(b.groupKey(columns), b.countStar("rows"));
        List<RexNode> faults = new ArrayList<>();
        faults.add(Expressions.call(">", b.field(columns.cardinality()), Literals.integer(1)));
        b.fields().subList(0, columns.cardinality()).forEach(value -> faults.add(b.isNull(value)));
        return b.filter(b.or(faults)).limit(0, CLASHES_KEPT).build();
    }

    private RelNode rowsWith(ImmutableBitSet columns, RelNode values) {
        RelBuilder b = runner.builder().push(held).push(values);
        return b.semiJoin(IntStream.range(0, columns.cardinality())
                        .mapToObj(at -> b.equals(b.field(2, 0, columns.nth(at)), b.field(2, 1, at)))
                        .toList())
                .build();
    }

    private List<ImmutableBitSet> unique(RelNode input, List<ImmutableBitSet> candidates, long inputRows) {
        if (candidates.isEmpty()) {
            return candidates;
        }
        RelNode groups = runner.isRemote(input) ? groupsInOneScan(input, candidates) : groups(input, candidates);
        long[] counts = new long[candidates.size()];
        runner.run(groups).toList().forEach(row -> counts[(int) Counts.number(row.get(0))] = Counts.number(row.get(1)));
        return IntStream.range(0, counts.length)
                .filter(index -> counts[index] == inputRows)
                .mapToObj(candidates::get)
                .toList();
    }

    /** Each candidate's place, and its number of different values that have no NULL. */
    private RelNode groups(RelNode input, List<ImmutableBitSet> candidates) {
        RelBuilder builder = runner.builder();
        for (int index = 0; index < candidates.size(); index++) {
            ImmutableBitSet columns = candidates.get(index);
            builder.push(input);
            builder.filter(
                    builder.fields(columns).stream().map(builder::isNotNull).toList());
            builder.aggregate(builder.groupKey(columns));
            builder.aggregate(builder.groupKey(), builder.countStar("groups"));
            builder.project(Literals.integer(index), builder.field(0));
        }
        return builder.union(true, candidates.size()).build();
    }

    /** The same from one copy of each row for each candidate, in which the other columns are NULL. */
    private RelNode groupsInOneScan(RelNode input, List<ImmutableBitSet> candidates) {
        List<Integer> places = IntStream.range(0, candidates.size()).boxed().toList();
        RelBuilder b = Unpivot.repeat(runner.builder().push(input), places);
        RexNode place = b.field(b.fields().size() - 1);
        List<RexNode> fields = new ArrayList<>(List.of(place));
        for (int column : ImmutableBitSet.union(candidates)) {
            RexNode isPart = Unpivot.isAmong(
                    b,
                    place,
                    places.stream().filter(at -> candidates.get(at).get(column)).toList());
            b.filter(b.or(b.not(isPart), b.isNotNull(b.field(column))));
            fields.add(Expressions.call("case", isPart, b.field(column), Literals.untypedNull()));
        }
        b.project(fields).distinct();
        return b.aggregate(b.groupKey(0), b.countStar("groups")).build();
    }
}
