package dev.weft.cleaning.map;

import static dev.weft.adapters.expression.Expressions.call;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_DISTINCT_FROM;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilder.AggCall;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * One target of a map: merges the input rows of each identity, and puts the generated key in front.
 *
 * <pre>
 * Filter(name = 'Lee' AND state = 'OH')       Filter(name = 'Lee' AND state = 'OH')
 *   Mapped(identified by name)           =>     Mapped(identified by name)
 *                                                 Filter(name = 'Lee')
 * </pre>
 *
 * A condition on the identity keeps or drops all rows of one identity. One on {@code state} must wait: it would drop a
 * row of Lee's that has no state but the only phone, or hide that another row says Texas.
 */
final class Mapped extends CleaningOperator {
    private final Target target;
    private final int early;
    private final int late;

    Mapped(RelNode input, Target target) {
        this(input, target, 0, 0);
    }

    private Mapped(RelNode input, Target target, int early, int late) {
        super(input.getCluster(), List.of(input));
        this.target = target;
        this.early = early;
        this.late = late;
    }

    @Override
    public RelNode given(List<RexNode> conditions) {
        ImmutableBitSet identity = ImmutableBitSet.of(target.identity()).shift(1);
        RexShuttle toInput = new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef field) {
                return comparedAt(field.getIndex() - 1);
            }
        };
        List<RexNode> before = conditions.stream()
                .filter(condition ->
                        !SubQuery.occursIn(condition) && identity.contains(RelOptUtil.InputFinder.bits(condition)))
                .map(condition -> condition.accept(toInput))
                .toList();
        return new Mapped(
                Plans.on(getInput(0)).filter(before).build(), target, before.size(), conditions.size() - before.size());
    }

    @Override
    public RelNode lower(ImmutableBitSet used, Planning planning) {
        List<Integer> merged = target.others().stream()
                .filter(at -> !planning.optimises() || used.get(at + 1))
                .toList();
        planning.explain("Map " + target.title() + ": one row for each "
                + String.join(", ", target.identityOf(target.names())) + ", with " + merged.size() + " of "
                + target.others().size() + " other columns."
                + (early == 0 ? "" : " Conditions on the identity come before it.")
                + (late == 0 ? "" : " Other conditions wait for it, since a cell needs all rows of its identity."));
        planning.count("Map " + target.title(), this::counts);
        return merging(merged);
    }

    @Override
    public RelNode traceable() {
        return merging(target.others());
    }

    @Override
    public Optional<RelNode> unmerged() {
        int parts = target.identity().size();
        RelBuilder b = grouped().push(grouped().build());
        b.aggregate(groups(b), b.count()).filter(call(">", b.field(parts), Literals.integer(1)));
        b.antiJoin(IntStream.range(0, parts)
                .mapToObj(at -> Literals.REX.makeCall(IS_NOT_DISTINCT_FROM, b.field(2, 0, at), b.field(2, 1, at)))
                .toList());
        List<RexNode> identity = b.fields().subList(0, parts);
        List<RexNode> cells = new ArrayList<>(List.of(Identity.key(target.name(), Identity.spelt(identity))));
        for (int at = 0; at < target.columns().size(); at++) {
            cells.add(
                    target.identity().contains(at)
                            ? identity.get(target.identity().indexOf(at))
                            : target.columns()
                                    .get(at)
                                    .keep()
                                    .alone(b.field(parts + target.others().indexOf(at))));
        }
        return Optional.of(Plans.typed(b.project(cells).build(), getRowType()));
    }

    private RelNode merging(List<Integer> merged) {
        RelBuilder b = grouped();
        List<List<AggCall>> calls = merged.stream()
                .map(at -> target.columns()
                        .get(at)
                        .keep()
                        .calls(
                                b,
                                b.field(target.identity().size()
                                        + target.others().indexOf(at))))
                .toList();
        b.aggregate(groups(b), calls.stream().flatMap(List::stream).toList());

        List<RexNode> identity = b.fields().subList(0, target.identity().size());
        List<RexNode> cells = new ArrayList<>(List.of(Identity.key(target.name(), Identity.spelt(identity))));
        int next = identity.size();
        for (int at = 0; at < target.columns().size(); at++) {
            Target.Column column = target.columns().get(at);
            if (target.identity().contains(at)) {
                cells.add(identity.get(target.identity().indexOf(at)));
            } else if (merged.contains(at)) {
                List<RexNode> results = b.fields()
                        .subList(next, next + calls.get(merged.indexOf(at)).size());
                next += results.size();
                cells.add(column.keep().cell(b, results, target, column.name(), Identity.spelt(identity)));
            } else {
                cells.add(Literals.REX.makeNullLiteral(
                        getRowType().getFieldList().get(at + 1).getType()));
            }
        }
        return b.project(
                        cells,
                        Stream.concat(Stream.of(Target.KEY), target.names().stream())
                                .toList(),
                        true)
                .build();
    }

    /** The input's values as they are compared, with the identity first. */
    private RelBuilder grouped() {
        return Plans.on(getInput(0))
                .project(Stream.concat(target.identity().stream(), target.others().stream())
                        .map(this::comparedAt)
                        .toList());
    }

    private RelBuilder.GroupKey groups(RelBuilder b) {
        return b.groupKey(ImmutableBitSet.range(target.identity().size()));
    }

    private RexNode comparedAt(int column) {
        RexNode field = RexInputRef.of(column, getInput(0).getRowType());
        return target.columns().get(column).keep().compared(field);
    }

    private RelNode counts() {
        RelBuilder b = grouped();
        b.aggregate(groups(b), b.countStar("rows"));
        return b.aggregate(b.groupKey(), b.sum(false, "rows in", b.field("rows")), b.countStar("rows out"))
                .build();
    }

    @Override
    public double rows(ToDoubleFunction<RelNode> rowsOf) {
        RelBuilder b = grouped();
        return rowsOf.applyAsDouble(b.aggregate(groups(b)).build());
    }

    /** Each row is read and grouped, and each identity hashed. */
    @Override
    public double cost(ToDoubleFunction<RelNode> rowsOf) {
        return 2 * rowsOf.applyAsDouble(getInput(0)) + 3 * rows(rowsOf);
    }

    @Override
    protected RelDataType deriveRowType() {
        return traceable().getRowType();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Mapped(sole(inputs), target, early, late);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("target", target)
                .item("early", early)
                .item("late", late);
    }
}
