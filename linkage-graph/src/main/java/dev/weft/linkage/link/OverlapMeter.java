package dev.weft.linkage.link;

import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.near.NearestKey;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Counts how far columns lie in a key: from their sketches where those hold every value, else on the engine. */
public final class OverlapMeter {
    private record Columns(TableName table, List<String> names) {}

    /** The counted values of a candidate's two ends, cast so that they compare. */
    private record Sides(RelNode values, RelNode keys) {}

    /** Each takes four stages, and a cluster allows a statement only so many. */
    private static final int CANDIDATES_PER_PLAN = 10;

    private final PlanRunner runner;
    private final Map<Ends, Overlap> prepared = new HashMap<>();
    private final Set<TableName> answering = new HashSet<>();
    private final Map<Columns, RelNode> counted = new HashMap<>();
    private final Map<TableName, WeftException> unreadable;

    /** Takes the tables that are known to be unreadable, so that nobody waits for them again. */
    OverlapMeter(PlanRunner runner, Map<TableName, WeftException> unreadable) {
        this.runner = runner;
        this.unreadable = new TreeMap<>(unreadable);
    }

    /** Counts one link. Fails if its columns cannot be read, or hold values of kinds that do not compare. */
    public static Overlap measure(
            PlanRunner runner, TableProfile from, List<String> columns, TableProfile to, List<String> key) {
        OverlapMeter meter = new OverlapMeter(runner, Map.of());
        PossibleReference candidate = new PossibleReference(from, from.columnsNamed(columns), to, to.columnsNamed(key));
        for (int at = 0; at < columns.size(); at++) {
            JoinCast.check(candidate.columns().get(at), candidate.key().get(at));
        }
        return meter.measure(candidate)
                .orElseThrow(() -> meter.unreadable.values().iterator().next());
    }

    Map<TableName, WeftException> unreadable() {
        return unreadable;
    }

    /** Empty if a table that is needed cannot be read. */
    Optional<Overlap> measure(PossibleReference candidate) {
        return fromSketches(candidate).or(() -> sides(candidate).map(sides -> join(candidate, sides)));
    }

    /** Counts many candidates in one plan where a cluster runs it, for {@link #measure} to find. */
    void prepare(List<PossibleReference> candidates) {
        if (!runner.isRemote()) {
            return;
        }
        List<PossibleReference> remote = candidates.stream()
                .filter(candidate -> fromSketches(candidate).isEmpty()
                        && sides(candidate).filter(this::areRemote).isPresent())
                .toList();
        for (List<PossibleReference> some : Lists.partition(remote, CANDIDATES_PER_PLAN)) {
            RelBuilder b = runner.builder();
            for (PossibleReference candidate : some) {
                Sides sides = sides(candidate).orElseThrow();
                b.push(totals(sides.values, sides.keys)).projectPlus(Literals.integer(b.size() - 1));
            }
            for (List<@Nullable Object> row :
                    runner.run(b.union(true, some.size()).build()).toList()) {
                long[] sums = numbers(row);
                prepared.put(some.get((int) sums[sums.length - 1]).ends(), overlap(sums));
            }
        }
    }

    private boolean areRemote(Sides sides) {
        return runner.isRemote(sides.values) && runner.isRemote(sides.keys);
    }

    private static Optional<Overlap> fromSketches(PossibleReference candidate) {
        SetSketch values = candidate.columns().get(0).sketch();
        SetSketch key = candidate.key().get(0).sketch();
        return !candidate.isCompound() && values.isExactAgainst(key)
                ? Optional.of(compare(values, key)).filter(exact -> !mayBeMisspelt(candidate, exact))
                : Optional.empty();
    }

    private Optional<Sides> sides(PossibleReference candidate) {
        Ends ends = candidate.ends();
        return counts(ends.from(), ends.columns())
                .flatMap(from -> counts(ends.to(), ends.key())
                        .map(to -> new Sides(
                                comparable(from, candidate.columns(), candidate.key()),
                                comparable(to, candidate.key(), candidate.columns()))));
    }

    static Overlap compare(SetSketch values, SetSketch key) {
        long rows = 0;
        long matchedRows = 0;
        long matchedValues = 0;
        long joinedRows = 0;
        for (int at = 0; at < values.size(); at++) {
            long partners = key.rowsOf(values.hashAt(at));
            rows += values.rowsAt(at);
            joinedRows += partners * values.rowsAt(at);
            if (partners > 0) {
                matchedValues++;
                matchedRows += values.rowsAt(at);
            }
        }
        return new Overlap(rows, matchedRows, values.size(), matchedValues, joinedRows);
    }

    /** The distinct values of some columns, then the number of rows of each. They are fetched once, or stay on a cluster. */
    Optional<RelNode> counts(TableName table, List<String> names) {
        if (unreadable.containsKey(table)) {
            return Optional.empty();
        }
        try {
            return Optional.of(counted.computeIfAbsent(new Columns(table, names), this::fetch));
        } catch (WeftException failure) {
            failure.rethrowIfStopped();
            unreadable.put(table, failure);
            return Optional.empty();
        }
    }

    private RelNode fetch(Columns columns) {
        if (!runner.schema(columns.table()).columnNames().containsAll(columns.names())) {
            throw TableProfile.outdated(columns.table());
        }
        RelBuilder builder = runner.builder().push(runner.scan(columns.table()));
        builder.project(builder.fields(columns.names()));
        // Nothing of a cluster's table is read here otherwise, and a later failure would not say which side it is of.
        if (runner.isRemote(builder.peek()) && !answering.contains(columns.table())) {
            runner.count(runner.builder().push(builder.peek()).limit(0, 1).build());
            answering.add(columns.table());
        }
        builder.filter(builder.fields().stream().map(builder::isNotNull).toList());
        builder.aggregate(builder.groupKey(builder.fields()), builder.countStar(null));
        return runner.share(builder.build());
    }

    private Overlap join(PossibleReference candidate, Sides sides) {
        RelNode values = sides.values;
        RelNode keys = sides.keys;
        Overlap exact = Objects.requireNonNullElseGet(prepared.remove(candidate.ends()), () -> join(values, keys));
        if (!mayBeMisspelt(candidate, exact)) {
            return exact;
        }
        Overlap near = join(respelt(candidate, runner.share(dangling(values, keys)), keys), keys);
        return new Overlap(
                exact.rows(),
                exact.matchedRows(),
                exact.values(),
                exact.matchedValues(),
                exact.joinedRows(),
                near.matchedRows(),
                near.matchedValues());
    }

    private static boolean mayBeMisspelt(PossibleReference candidate, Overlap exact) {
        return exact.danglingRows() > 0
                && IntStream.range(0, candidate.key().size())
                        .anyMatch(at -> JoinCast.isSpelt(
                                candidate.columns().get(at), candidate.key().get(at)));
    }

    private RelNode dangling(RelNode values, RelNode keys) {
        int width = values.getRowType().getFieldCount();
        RelBuilder builder = runner.builder().push(values).push(keys);
        builder.join(JoinRelType.LEFT, equalParts(builder, width - 1));
        builder.filter(builder.isNull(builder.field(2 * width - 1)));
        return builder.project(builder.fields().subList(0, width)).build();
    }

    /** The values, with each part that is spelt replaced by the nearest in that part of the key. */
    private RelNode respelt(PossibleReference candidate, RelNode values, RelNode keys) {
        int width = values.getRowType().getFieldCount();
        RelBuilder builder = runner.builder().push(values);
        for (int at = 0; at < width - 1; at++) {
            if (JoinCast.isSpelt(candidate.columns().get(at), candidate.key().get(at))) {
                builder.push(NearestKey.forEach(part(values, at), part(keys, at)));
                builder.join(
                        JoinRelType.INNER,
                        Expressions.call(
                                "=", Expressions.cast(builder.field(2, 0, at), DataType.TEXT), builder.field(2, 1, 0)));
                List<RexNode> fields = new ArrayList<>(builder.fields().subList(0, width));
                fields.set(at, builder.field(width + 1));
                builder.project(fields);
            }
        }
        return builder.build();
    }

    private RelNode part(RelNode counts, int at) {
        RelBuilder builder = runner.builder().push(counts);
        return builder.project(Expressions.cast(builder.field(at), DataType.TEXT))
                .distinct()
                .build();
    }

    private static List<RexNode> equalParts(RelBuilder builder, int parts) {
        return IntStream.range(0, parts)
                .mapToObj(at -> Expressions.call("=", builder.field(2, 0, at), builder.field(2, 1, at)))
                .toList();
    }

    /** Takes two plans of comparable values, each followed by its number of rows. */
    Overlap join(RelNode from, RelNode to) {
        return overlap(sums(totals(from, to)));
    }

    private RelNode totals(RelNode from, RelNode to) {
        int width = from.getRowType().getFieldCount() - 1;
        RelBuilder builder = runner.builder().push(from).push(to);
        // A cast can make different keys equal.
        builder.aggregate(builder.groupKey(IntStream.range(0, width).toArray()), builder.sum(builder.field(width)));
        builder.join(JoinRelType.LEFT, equalParts(builder, width));
        RexNode rows = builder.field(width);
        RexNode partners = builder.field(2 * width + 1);
        builder.aggregate(
                builder.groupKey(),
                builder.sum(rows),
                builder.sum(rows).filter(builder.isNotNull(partners)),
                builder.countStar(null),
                builder.count(partners),
                builder.sum(Expressions.call("*", rows, Expressions.cast(partners, DataType.BIGINT))));
        return builder.build();
    }

    /** From totals that start with its first five counts. */
    static Overlap overlap(long[] sums) {
        return new Overlap(sums[0], sums[1], sums[2], sums[3], sums[4]);
    }

    /** The one row of a plan of totals. */
    long[] sums(RelNode totals) {
        return numbers(runner.run(totals).toList().get(0));
    }

    private static long[] numbers(List<@Nullable Object> row) {
        return row.stream()
                .mapToLong(sum -> sum instanceof Number number ? number.longValue() : 0)
                .toArray();
    }

    private RelNode comparable(RelNode counts, List<ColumnProfile> columns, List<ColumnProfile> others) {
        RelBuilder builder = runner.builder();
        List<RexNode> fields = new ArrayList<>(builder.push(counts).fields());
        for (int at = 0; at < columns.size(); at++) {
            fields.set(at, JoinCast.apply(fields.get(at), columns.get(at), others.get(at)));
        }
        return builder.project(fields).build();
    }
}
