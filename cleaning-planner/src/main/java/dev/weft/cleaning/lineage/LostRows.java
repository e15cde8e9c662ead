package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.algebra.Scalars.rounded;
import static dev.weft.cleaning.lineage.Traced.width;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import dev.weft.cleaning.operator.CleaningOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Estimates the rows that a query misses because of doubted cells in its conditions. For each table in turn, the query
 * is run on that table's {@link Variants} in place of its rows. A cell loses rows if its row as it is gets nowhere,
 * and then it loses as many as its variants make. Rows that go into an aggregate are counted before it merges them.
 */
final class LostRows {
    private final Tracer tracer;
    private final Variants variants;

    /** Plans of a mention and a share, for the variants that can be followed no further. */
    private final List<RelNode> ended = new ArrayList<>();

    /**
     * What a node makes of one table's variants.
     *
     * @param plan the node's columns, then a variant's mention and share
     * @param unknown the columns that depend on rows that the plan does not have, such as a sum. They are NULL.
     * @param grouped whether a row stands for a part of a group
     */
    private record Rerun(RelNode plan, ImmutableBitSet unknown, boolean grouped) {
        boolean knows(RexNode expression) {
            return !Reads.asks(expression)
                    && !RexOver.containsOver(expression)
                    && !Reads.of(List.of(expression)).intersects(unknown);
        }

        List<RexNode> marks() {
            return Plans.on(plan).fields().subList(width(plan) - 2, width(plan));
        }

        Rerun with(RelNode other) {
            return new Rerun(other, unknown, grouped);
        }
    }

    LostRows(Tracer tracer, Variants variants) {
        this.tracer = tracer;
        this.variants = variants;
    }

    /**
     * A plan of mentions, each with the rows that its cell loses, unless no condition reads a doubted column.
     *
     * @param plan with its cleaning operators as they were bound
     */
    Optional<RelNode> of(RelNode plan) {
        reruns(plan, AskedMeasure.of(Measure.DOUBTED_USES, List.of())).forEach(this::end);
        if (ended.isEmpty()) {
            return Optional.empty();
        }
        RelBuilder b = Plans.builder(plan.getCluster());
        for (RelNode rows : ended) {
            b.push(rows).aggregate(b.groupKey(0), b.sum(b.field(1)), b.count(), b.count(b.field(1)));
            // Shares are added in no fixed order, and the last digits must not decide between equal cells.
            b.filter(b.equals(b.field(2), b.field(3))).project(b.field(0), rounded(b.field(1)));
        }
        return Optional.of(
                CleaningOperator.allTraceable(b.union(true, ended.size()).build()));
    }

    /** The node's rows as the query has them. */
    private RelNode real(RelNode node) {
        return tracer.trace(CleaningOperator.allTraceable(node), List.of()).plan();
    }

    private void end(Rerun rerun) {
        ended.add(Plans.on(rerun.plan()).project(rerun.marks()).build());
    }

    /** @param conditions the node's columns that conditions above it read */
    private List<Rerun> reruns(RelNode node, AskedMeasure<Integer> conditions) {
        if (Scans.table(node).isPresent()) {
            return variants
                    .of(node, Scans.ofColumns(node, conditions).about())
                    .map(rows -> new Rerun(rows, ImmutableBitSet.of(), false))
                    .stream()
                    .toList();
        } else if (node instanceof CleaningOperator operator) {
            RelNode plain = operator.unmerged().orElseGet(operator::traceable);
            return plain.equals(node) ? List.of() : reruns(plain, conditions);
        } else if (node instanceof Project project) {
            return computed(node, project.getProjects(), conditions, false);
        } else if (node instanceof Aggregate aggregate) {
            return computed(node, Plans.on(aggregate.getInput()).fields(aggregate.getGroupSet()), conditions, true);
        } else if (node instanceof Filter filter) {
            return reruns(filter.getInput(), given(conditions, filter.getCondition(), filter.getInput())).stream()
                    .map(rerun -> rerun.with(Tracer.filtered(
                            rerun.plan(),
                            RelOptUtil.conjunctions(filter.getCondition()).stream()
                                    .filter(rerun::knows)
                                    .toList())))
                    .toList();
        } else if (node instanceof Join join && join.getJoinType().projectsRight()) {
            return joined(join, given(conditions, join.getCondition(), join));
        } else if (node instanceof Join join && join.getJoinType() == JoinRelType.ANTI) {
            return withoutPartner(join, conditions);
        } else if (node instanceof Sort sort) {
            return reruns(sort.getInput(), conditions).stream()
                    .map(rerun -> sort.fetch == null ? rerun : shown(rerun, sort))
                    .toList();
        } else if (node instanceof SetOp operation) {
            return operation.getInputs().stream()
                    .limit(operation.kind == SqlKind.UNION ? Long.MAX_VALUE : 1)
                    .flatMap(input -> reruns(input, conditions).stream())
                    .map(rerun -> rerun.with(Traced.shaped(
                            rerun.plan(), node, Plans.on(rerun.plan()).fields(), rerun.marks())))
                    .toList();
        } else if (node instanceof Unnest || node instanceof Lateral) {
            reruns(node.getInput(0), AskedMeasure.within(conditions, 0, width(node.getInput(0))))
                    .forEach(this::end);
        }
        return List.of();
    }

    private static AskedMeasure<Integer> given(AskedMeasure<Integer> conditions, RexNode condition, RelNode rows) {
        return AskedMeasure.inColumns(AskedMeasure.given(Reads.inFields(conditions, rows), condition, rows));
    }

    /** Through a node whose first columns are these expressions on its input. */
    private List<Rerun> computed(
            RelNode node, List<RexNode> expressions, AskedMeasure<Integer> conditions, boolean groups) {
        AskedMeasure<RexNode> read = AskedMeasure.within(conditions, 0, expressions.size())
                .restated(column -> List.of(expressions.get(column)));
        List<Rerun> reruns = new ArrayList<>();
        for (Rerun rerun : reruns(node.getInput(0), AskedMeasure.inColumns(read))) {
            ImmutableBitSet.Builder unknown = ImmutableBitSet.builder();
            List<RexNode> columns = new ArrayList<>();
            for (var field : node.getRowType().getFieldList()) {
                int at = field.getIndex();
                if (at < expressions.size() && rerun.knows(expressions.get(at))) {
                    columns.add(expressions.get(at));
                } else {
                    columns.add(Literals.REX.makeNullLiteral(field.getType()));
                    unknown.set(at);
                }
            }
            reruns.add(new Rerun(
                    Traced.shaped(rerun.plan(), node, columns, rerun.marks()),
                    unknown.build(),
                    groups || rerun.grouped()));
        }
        return reruns;
    }

    /** Only the rows that a variant is part of matter, so the other side's are never kept without a partner. */
    private List<Rerun> joined(Join join, AskedMeasure<Integer> conditions) {
        int split = width(join.getLeft());
        List<Rerun> reruns = new ArrayList<>();
        for (boolean left : List.of(true, false)) {
            int from = left ? 0 : split;
            int to = left ? split : width(join);
            boolean kept = left
                    ? join.getJoinType().generatesNullsOnRight()
                    : join.getJoinType().generatesNullsOnLeft();
            JoinRelType type = !kept ? JoinRelType.INNER : left ? JoinRelType.LEFT : JoinRelType.RIGHT;
            for (Rerun side : reruns(join.getInput(left ? 0 : 1), AskedMeasure.within(conditions, from, to))) {
                Rerun rerun = new Rerun(side.plan(), side.unknown().shift(from), side.grouped());
                if (!rerun.knows(join.getCondition())) {
                    end(side);
                    continue;
                }
                RelNode rows = LogicalJoin.create(
                        left ? side.plan() : real(join.getLeft()),
                        left ? real(join.getRight()) : side.plan(),
                        List.of(),
                        RexUtil.shift(join.getCondition(), to, 2),
                        Set.of(),
                        type);
                List<RexNode> columns = new ArrayList<>(Plans.on(rows).fields());
                List<RexNode> marks = List.copyOf(columns.subList(to, to + 2));
                columns.subList(to, to + 2).clear();
                reruns.add(rerun.with(Traced.shaped(rows, join, columns, marks)));
            }
        }
        return reruns;
    }

    /** The join only sets merged rows aside, so what it reads is no condition of the query. */
    private List<Rerun> withoutPartner(Join join, AskedMeasure<Integer> conditions) {
        RexNode condition = RexUtil.shift(join.getCondition(), width(join), 2);
        return reruns(join.getLeft(), conditions).stream()
                .filter(rerun -> rerun.knows(join.getCondition()))
                .map(rerun -> rerun.with(LogicalJoin.create(
                        rerun.plan(), real(join.getRight()), List.of(), condition, Set.of(), JoinRelType.ANTI)))
                .toList();
    }

    /** The variants that a limit would let through: those of a group that is shown, or that sort before its last row. */
    private Rerun shown(Rerun rerun, Sort sort) {
        RelBuilder b = Plans.on(rerun.plan());
        int width = width(sort);
        RexNode isAsItIs = call("is null", rerun.marks().get(1));
        if (rerun.grouped()) {
            ImmutableBitSet known = ImmutableBitSet.range(width).except(rerun.unknown());
            b.push(real(sort)).aggregate(b.groupKey(known), b.count());
            b.join(
                    JoinRelType.LEFT,
                    IntStream.range(0, known.cardinality())
                            .mapToObj(
                                    at -> call("is not distinct from", b.field(2, 0, known.nth(at)), b.field(2, 1, at)))
                            .toList());
            b.filter(call("or", isAsItIs, call("is not null", b.field(b.fields().size() - 1))));
        } else if (!rerun.unknown()
                .intersects(ImmutableBitSet.of(sort.getCollation().getKeys()))) {
            b.projectPlus(Literals.integer(0)).push(real(sort));
            b.projectPlus(
                    Literals.REX.makeNullLiteral(rerun.marks().get(0).getType()),
                    Literals.REX.makeNullLiteral(rerun.marks().get(1).getType()),
                    Literals.integer(1));
            RexNode isShown = b.union(true).field(width + 2);
            List<RexNode> order = new ArrayList<>(b.fields(sort.getCollation()));
            order.add(b.desc(isShown));
            b.projectPlus(
                    b.sum(isShown).over().orderBy(order).rowsTo(b.currentRow()).toRex());
            b.filter(
                    call("=", isShown, Literals.integer(0)),
                    call("or", isAsItIs, call("<", b.field(width + 3), requireNonNull(sort.fetch))));
        }
        return rerun.with(Traced.shaped(b.peek(), rerun.plan(), b.fields(), List.of()));
    }
}
