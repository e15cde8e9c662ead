package dev.weft.linkage.profile;

import static dev.weft.adapters.expression.Expressions.call;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.linkage.cluster.Unpivot;
import dev.weft.linkage.semantic.SemanticType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** A table that a cluster counts. Nothing of it is held, each plan scans it once, and Java sees only summaries. */
final class ClusterTable implements ValueCounter {
    /** Each tally holds a sample. */
    static final int COLUMNS_PER_PLAN = 50;

    /** A normal form is a large expression, and a cluster compiles those of a plan as one. */
    private static final int FORMS_PER_PLAN = 5;

    private final PlanRunner runner;
    private final RelNode table;
    private final List<Column> columns;
    private final Map<Integer, Long> distinct = new HashMap<>();
    private long rows;

    /** Takes a plan that has these columns. */
    ClusterTable(PlanRunner runner, RelNode table, List<Column> columns) {
        this.runner = runner;
        this.table = table;
        this.columns = columns;
    }

    /** It is known once some columns are tallied. */
    @Override
    public long rows() {
        return rows;
    }

    @Override
    public int columnsAtOnce() {
        return COLUMNS_PER_PLAN;
    }

    @Override
    public List<ColumnTally> tally(int from, int to, ValueSink sink) {
        RelBuilder b = runner.builder().push(table);
        b.project(b.fields().subList(from, to));
        Summary summary = new Summary(runner, b.build(), columns.subList(from, to));
        rows = summary.rows();
        for (int at = from; at < to; at++) {
            distinct.put(at, summary.distinct(at - from));
        }
        return summary.tally(sink);
    }

    @Override
    public void forEachValue(int column, ObjLongConsumer<String> action) {
        Counts.read(runner, Counts.of(runner, table, column, columns.get(column).type()), action);
    }

    /** A column has no more forms than values. Where it has far fewer, the sketch needs another scan. */
    @Override
    public Map<Integer, Typing> forms(Map<Integer, SemanticType> types) {
        Map<Integer, Typing> typings = new HashMap<>();
        Map<Integer, Double> ranks = new TreeMap<>();
        types.keySet().forEach(column -> ranks.put(column, SetSketch.reach(distinct.getOrDefault(column, 0L))));
        while (!ranks.isEmpty()) {
            Map<Integer, SetSketch.Builder> sketches = new HashMap<>();
            Map<Integer, Long> forms = new HashMap<>();
            ranks.keySet().stream()
                    .limit(FORMS_PER_PLAN)
                    .forEach(column -> sketches.put(column, new SetSketch.Builder()));
            try (Rows found = runner.run(formsBelow(Maps.filterKeys(ranks, sketches::containsKey), types))) {
                while (found.next()) {
                    int column = (int) Counts.number(found.get(0));
                    forms.merge(column, Counts.number(found.get(2)), Long::sum);
                    if (found.get(1) instanceof String form) {
                        requireNonNull(sketches.get(column)).addVerbatim(form, Counts.number(found.get(3)));
                    }
                }
            }
            sketches.forEach((column, builder) -> {
                SetSketch sketch = builder.build();
                long count = forms.getOrDefault(column, 0L);
                double rank = requireNonNull(ranks.remove(column));
                if (rank < 1 && sketch.isComplete() && sketch.size() < count) {
                    ranks.put(column, Math.max(2 * rank, SetSketch.reach(count)));
                } else {
                    SemanticType type = requireNonNull(types.get(column));
                    typings.put(column, new Typing(type.name(), type.family(), sketch, count));
                }
            });
        }
        return typings;
    }

    /** A column, a form below its rank or NULL for all its others, and the number of those forms and of their rows. */
    private RelNode formsBelow(Map<Integer, Double> ranks, Map<Integer, SemanticType> types) {
        RelBuilder b = runner.builder().push(table);
        Map<Integer, RexNode> forms = new HashMap<>();
        ranks.keySet()
                .forEach(column -> forms.put(column, Typing.form(requireNonNull(types.get(column)), b.field(column))));
        Unpivot.counts(b, forms).filter(b.isNotNull(b.field(1)));
        RexNode bound = Unpivot.choose(b.field(0), Maps.transformValues(ranks, Folding::digestAbove));
        RexNode isBelow = call("<", call("md5", b.field(1)), bound);
        b.project(b.field(0), call("case", isBelow, b.field(1), Literals.untypedNull()), b.field(2));
        return b.aggregate(b.groupKey(0, 1), b.countStar("forms"), b.sum(b.field(2)))
                .build();
    }

    @Override
    public Stream<ImmutableBitSet> keysAmong(List<ImmutableBitSet> candidates) {
        return new KeyFinder(runner, table, rows).keysAmong(candidates);
    }
}
