package dev.weft.cleaning.lineage;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/**
 * Sub-queries and window functions bring cells of other rows into a value. Each gets a twin expression that visits the
 * same rows and merges their answers, which gives NULL where there are none. The original stays as it was written.
 */
final class OtherRows {
    private static final Set<SqlKind> PICKS_ONE_ROW =
            Set.of(SqlKind.LAG, SqlKind.LEAD, SqlKind.FIRST_VALUE, SqlKind.LAST_VALUE, SqlKind.NTH_VALUE);

    private final Tracer tracer;

    /** A sub-query or window, what is asked of its rows, and the part that its value has. */
    private record Twin(RexCall call, Measure measure, CellPart part) {}

    private interface Finder {
        List<? extends RexCall> find(List<RexNode> expressions);
    }

    OtherRows(Tracer tracer) {
        this.tracer = tracer;
    }

    /** A sub-query that reads no table, as that of an {@code UNNEST} does not, is a function of its operands. */
    static List<RexCall> subQueries(List<RexNode> expressions) {
        return Reads.calls(expressions).stream()
                .filter(call -> call.getOperator() instanceof SubQuery query && readsTable(query.plan()))
                .toList();
    }

    /** A rank is a place in an order and takes no value from another row, so it is left out. */
    static List<RexOver> windows(List<RexNode> expressions) {
        return Reads.calls(expressions).stream()
                .filter(RexOver.class::isInstance)
                .map(RexOver.class::cast)
                .filter(over -> PICKS_ONE_ROW.contains(over.getKind())
                        || !(over.getAggOperator().requiresOver() || over.getKind() == SqlKind.NTILE))
                .toList();
    }

    /** Traces questions about expressions on a node's rows, of which it keeps those that meet the conditions. */
    Traced trace(RelNode node, List<RexNode> conditions, List<AskedMeasure<RexNode>> asked) {
        List<Twin> windows = asked.stream()
                .flatMap(question -> twins(question, OtherRows::windows).stream())
                .distinct()
                .toList();
        List<AskedMeasure<RexNode>> all = new ArrayList<>(asked);
        windows.forEach(window -> all.add(contribution(window)));
        Traced own =
                tracer.trace(node, all.stream().map(AskedMeasure::inColumns).toList());
        Traced queried = withSubQueries(own.with(Tracer.filtered(own.plan(), conditions)), all);

        Lookup lookup = tracer.lookup(queried);
        Map<Twin, RexNode> answers = new HashMap<>();
        for (Twin window : windows) {
            answers.put(window, over(window, lookup.answer(window.measure(), asked.size() + answers.size())));
        }
        return queried.times(lookup.plan(), each(asked, OtherRows::windows, answers::get));
    }

    /** Adds to each lineage the answers of the sub-queries that its question is about. */
    Traced withSubQueries(Traced rows, List<AskedMeasure<RexNode>> asked) {
        Map<Twin, RexNode> answers = new HashMap<>();
        return rows.times(
                rows.plan(), each(asked, OtherRows::subQueries, twin -> answers.computeIfAbsent(twin, this::query)));
    }

    private static List<List<RexNode>> each(
            List<AskedMeasure<RexNode>> asked, Finder finder, Function<Twin, RexNode> answer) {
        return asked.stream()
                .map(question -> twins(question, finder).stream().map(answer).toList())
                .toList();
    }

    private static List<Twin> twins(AskedMeasure<RexNode> question, Finder finder) {
        return question.<RexCall>restated(expression -> finder.find(List.of(expression))).about().entrySet().stream()
                .map(found -> new Twin(found.getKey(), question.measure(), found.getValue()))
                .toList();
    }

    /** What each row of the window's frame contributes: the arguments, and the keys that put it there. */
    private static AskedMeasure<RexNode> contribution(Twin window) {
        return AskedMeasure.<RexNode>of(window.measure(), List.of())
                .and(window.call().getOperands(), window.part())
                .and(Reads.keys((RexOver) window.call()), CellPart.FILTER);
    }

    /** The window's twin, given the answer for each row's {@link #contribution}. */
    private static RexNode over(Twin twin, RexNode contribution) {
        RexOver over = (RexOver) twin.call();
        boolean picks = PICKS_ONE_ROW.contains(over.getKind());
        List<RexNode> arguments = new ArrayList<>(List.of(contribution));
        if (picks && over.getOperands().size() > 1) {
            arguments.add(over.getOperands().get(1));
        }
        RexWindow window = over.getWindow();
        return askingNothing(Literals.REX.makeOver(
                twin.measure().type(),
                picks ? over.getAggOperator() : twin.measure().merge(),
                arguments,
                window.partitionKeys,
                window.orderKeys,
                window.getLowerBound(),
                window.getUpperBound(),
                window.getExclude(),
                window.isRows(),
                true,
                false,
                false,
                false));
    }

    /** The sub-query's twin. That of {@code IN} visits only the rows that match. */
    private RexNode query(Twin twin) {
        RexCall call = twin.call();
        SubQuery query = SubQuery.of(call).orElseThrow();
        RelNode rows = query.plan();
        if (query.use() == SubQuery.Use.IN) {
            int last = call.getOperands().size() - 1;
            RexNode sought = new RexDynamicParam(call.getOperands().get(last).getType(), last);
            RelBuilder b = Plans.on(rows);
            rows = LogicalFilter.create(rows, b.equals(b.field(0), sought));
        }
        AskedMeasure<Integer> question = AskedMeasure.<Integer>of(twin.measure(), List.of())
                .and(query.use() == SubQuery.Use.EXISTS ? List.of() : List.of(0), twin.part());
        RelBuilder b = Plans.on(tracer.answered(rows, List.of(question)));
        b.aggregate(
                b.groupKey(),
                b.aggregateCall(twin.measure().merge(), b.field(b.fields().size() - 1)));
        return askingNothing(SubQuery.call(SubQuery.Use.SCALAR, b.build(), call.getOperands()));
    }

    private static RexNode askingNothing(RexNode twin) {
        if (Reads.asks(twin)) {
            throw Reads.untraceable("a window or a sub-query whose rows are chosen by CLEANLINESS or SUSPECTS");
        }
        return twin;
    }

    private static boolean readsTable(RelNode plan) {
        List<RelNode> below = Reads.below(plan);
        return below.isEmpty() ? !(plan instanceof Values) : below.stream().anyMatch(OtherRows::readsTable);
    }
}
