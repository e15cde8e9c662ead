package dev.weft.linkage.profile;

import static dev.weft.adapters.expression.Expressions.call;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.linkage.cluster.Unpivot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Tallies some columns in two scans. The first gives their totals and extremes. The second picks the values that can
 * bear on a profile, so each tally comes out as if it had seen them all.
 */
final class Summary {
    /** The search index gets this many of a column's commonest values, beside its sample. */
    private static final int COMMONEST = 1000;

    /** The fields of {@link #counts}. */
    private static final int COLUMN = 0;

    private static final int VALUE = 1;
    private static final int ROWS = 2;

    private record Totals(long values, long distinct, List<String> ends) {
        static final Totals NONE = new Totals(0, 0, List.of());
    }

    private final PlanRunner runner;
    private final RelNode table;
    private final List<Column> columns;
    private final Map<Integer, Totals> totals = new HashMap<>();
    private long rows;

    /** Takes a plan of just these columns, and makes the first scan. */
    Summary(PlanRunner runner, RelNode table, List<Column> columns) {
        this.runner = runner;
        this.table = table;
        this.columns = columns;
        for (List<@Nullable Object> row : runner.run(totalsPlan()).toList()) {
            rows = Counts.number(row.get(1));
            List<String> ends = row.stream()
                    .filter(String.class::isInstance)
                    .map(String::valueOf)
                    .toList();
            totals.put(
                    (int) Counts.number(row.get(0)),
                    new Totals(Counts.number(row.get(2)), Counts.number(row.get(3)), ends));
        }
    }

    long rows() {
        return rows;
    }

    long distinct(int column) {
        return totals.getOrDefault(column, Totals.NONE).distinct;
    }

    /** Each distinct value of some columns, NULL too. */
    private RelBuilder counts(Collection<Integer> places) {
        RelBuilder b = runner.builder().push(table);
        return Unpivot.counts(b, Maps.toMap(places, at -> ValueCounter.asRead(b.field(at), type(at))));
    }

    private DataType type(int column) {
        return columns.get(column).type();
    }

    /** A column, its rows, values and distinct values, and then texts among which are its least and greatest. */
    private RelNode totalsPlan() {
        List<Integer> places = IntStream.range(0, columns.size()).boxed().toList();
        RelBuilder b = counts(places);
        Map<DataType, List<Integer>> byOrder = new LinkedHashMap<>();
        places.forEach(at -> byOrder.computeIfAbsent(order(type(at)), unused -> new ArrayList<>())
                .add(at));
        RexNode value = b.field(VALUE);
        List<RelBuilder.AggCall> sums = new ArrayList<>(
                List.of(b.sum(b.field(ROWS)), b.sum(b.field(ROWS)).filter(b.isNotNull(value)), b.count(value)));
        byOrder.forEach((type, alike) -> {
            RexNode counts = b.and(Unpivot.isAmong(b, b.field(COLUMN), alike), isOnAxis(value, type));
            RexNode text = call("case", counts, value, Literals.untypedNull());
            RexNode ordered = type.isNumber() ? Expressions.cast(text, type) : text;
            sums.addAll(List.of(b.min(ordered), b.max(ordered)));
        });
        b.aggregate(b.groupKey(COLUMN), sums);
        List<RexNode> fields = new ArrayList<>(b.fields().subList(0, 4));
        b.fields().stream().skip(4).forEach(end -> fields.add(Expressions.cast(end, DataType.TEXT)));
        return b.project(fields).build();
    }

    /** The type that stands for those which are put in order alike. Dates and times sort as their texts do. */
    private static DataType order(DataType type) {
        if (type.isNumber()) {
            return type.isInteger() ? DataType.BIGINT : type;
        }
        return type.isTemporal() ? DataType.DATE : DataType.TEXT;
    }

    private static RexNode isOnAxis(RexNode text, DataType type) {
        return Axis.has(type)
                ? call("regexp_like", text, Literals.text(type.isNumber() ? "^-?[0-9]" : "^[0-9]{4}-"))
                : Literals.of(true, DataType.BOOLEAN);
    }

    /** Makes the second scan, and another for the columns most of whose values are spellings of a few. */
    List<ColumnTally> tally(ValueSink sink) {
        List<ColumnTally> tallies = new ArrayList<>();
        Map<Integer, Double> ranks = new TreeMap<>();
        for (Column column : columns) {
            int at = tallies.size();
            tallies.add(new ColumnTally(column, rows));
            if (distinct(at) > 0) {
                // The engine cannot tell the least and greatest of numbers or dates that have misfits among them.
                boolean whole = distinct(at) <= ValueSample.SIZE || column.mostly() != null;
                ranks.put(at, whole ? 1 : SetSketch.reach(distinct(at)));
            }
        }
        Map<Integer, Set<String>> sunk = new HashMap<>();
        while (!ranks.isEmpty()) {
            ranks.keySet().forEach(at -> tallies.set(at, new ColumnTally(columns.get(at), rows)));
            try (Rows picked = runner.run(picked(ranks))) {
                while (picked.next()) {
                    int at = (int) Counts.number(picked.get(COLUMN));
                    String value = String.valueOf(picked.get(VALUE));
                    tallies.get(at).add(value, Counts.number(picked.get(ROWS)));
                    sink(at, value, sunk.computeIfAbsent(at, unused -> new HashSet<>()), sink);
                }
            }
            ranks.entrySet()
                    .removeIf(rank ->
                            rank.getValue() >= 1 || tallies.get(rank.getKey()).hasSketchBelow(rank.getValue()));
            ranks.replaceAll((at, rank) -> 8 * rank);
        }
        // The counts are all of one scan, and so agree even if the table is being written to.
        totals.forEach((at, all) -> {
            tallies.get(at).standFor(all.values, all.distinct);
            all.ends.forEach(end -> tallies.get(at).reach(ValueCounter.read(end, type(at))));
            if (all.distinct > ValueSample.SIZE) {
                sink.abridged();
            }
        });
        return tallies;
    }

    private void sink(int at, String value, Set<String> sunk, ValueSink sink) {
        if (type(at).kind() == DataType.Kind.BYTES) {
            return;
        }
        Column column = columns.get(at);
        boolean isVast =
                type(at).equals(DataType.TEXT) && column.mostly() == null && distinct(at) > Profiler.MOST_TEXTS;
        for (String text : isVast ? Splitter.on(' ').omitEmptyStrings().split(value) : List.of(value)) {
            if (sunk.add(text)) {
                sink.accept(column.name(), text);
            }
        }
    }

    /**
     * The values that the sample may take or that lie below their column's rank, and the commonest of the rest. Each of
     * the former is ranked alone, so one limit keeps both and no node has to sort a whole column.
     */
    private RelNode picked(Map<Integer, Double> ranks) {
        RelBuilder b = counts(ranks.keySet());
        b.filter(b.isNotNull(b.field(VALUE)));
        if (ranks.values().stream().allMatch(rank -> rank >= 1)) {
            return b.build();
        }
        RexNode value = b.field(VALUE);
        RexNode bound = call(
                "greatest",
                Unpivot.choose(b.field(COLUMN), Maps.transformValues(ranks, Folding::digestAbove)),
                ValueSample.bound(b.field(ROWS), rows, 0));
        RexNode isDrawn = b.or(call("<", call("md5", Folding.fold(value)), bound), Folding.mayFoldOtherwise(value));
        b.projectPlus(
                b.alias(call("case", isDrawn, value, Literals.untypedNull()), "drawn"),
                b.alias(call("greatest", call("length", value), Literals.integer(ColumnTally.LONGEST_KEPT)), "length"));
        RexNode place = b.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                .over()
                .partitionBy(b.field(COLUMN), b.field("drawn"))
                .orderBy(b.field("length"), b.desc(b.field(ROWS)), b.field(VALUE))
                .rowsTo(b.currentRow())
                .toRex();
        b.project(b.field(COLUMN), b.field(VALUE), b.field(ROWS), place);
        b.filter(call("<=", b.field(3), Literals.integer(COMMONEST)));
        return b.project(b.fields().subList(0, 3)).build();
    }
}
