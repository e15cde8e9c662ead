package dev.weft.mediator.measure;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.Unnest;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.mediator.sql.syntax.Markers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Minus;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Follows the argument of a {@code TIMELINESS} down to its tables, and carries up the columns that tell its age.
 *
 * <pre>
 * Project(TIMELINESS(status))           Project(1 - (now - updated) / (expires - updated))
 *   Project(status)              =>       Project(status, updated, expires)
 *     Scan(orders)                          Scan(orders)
 * </pre>
 *
 * A value is as timely as the least timely cell that it is computed from. Where rows are merged, it has their mean.
 */
final class TimelinessTrace {
    private final Clocks clocks;

    TimelinessTrace(Clocks clocks) {
        this.clocks = clocks;
    }

    /** The node without the calls in its own expressions. */
    RelNode answer(RelNode node) {
        Set<RexCall> questions = new LinkedHashSet<>();
        node.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                if (Function.is(call, Markers.TIMELINESS)) {
                    questions.add(call);
                    return call;
                }
                return super.visitCall(call);
            }
        });
        if (questions.isEmpty()) {
            return node;
        }
        if (node instanceof Join join && join.getJoinType() == JoinRelType.INNER) {
            RelNode product = joined(join, join.getLeft(), join.getRight(), Literals.REX.makeLiteral(true));
            return answer(LogicalFilter.create(product, join.getCondition()));
        }
        if (!(node instanceof Project || node instanceof Filter)) {
            throw untraceable("the condition of an outer join, or a LATERAL");
        }
        RelNode rows = CleaningOperator.allTraceable(node.getInput(0));
        Map<RexCall, RexNode> answers = new HashMap<>();
        for (RexCall question : questions) {
            Timed timed = trace(
                    rows, fieldsOf(List.of(question)), question.getOperands().get(0));
            if (timed.scores().isEmpty()) {
                throw untraceable("a value that comes from no table's column");
            }
            rows = timed.plan();
            answers.put(question, Literals.REX.makeCast(question.getType(), timed.least()));
        }
        RelNode answered = Plans.withInputs(node, List.of(rows)).accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return answers.containsKey(call) ? answers.get(call) : super.visitCall(call);
            }
        });
        return node instanceof Project
                ? answered
                : Timed.shaped(answered, node, Plans.on(answered).fields().subList(0, width(node)), List.of());
    }

    private Timed trace(RelNode node, ImmutableBitSet asked, RexNode now) {
        Optional<TableSchema> table = Keyed.table(node);
        if (asked.isEmpty() || node instanceof Values) {
            return new Timed(node, List.of());
        } else if (table.isPresent()) {
            return new Timed(
                    node,
                    asked.asList().stream()
                            .map(field -> clocks.of(table.get(), node, field, now))
                            .toList());
        } else if (node instanceof Project project) {
            List<RexNode> read =
                    asked.asList().stream().map(project.getProjects()::get).toList();
            return trace(project.getInput(), fieldsOf(read), now).shownAs(node, project.getProjects());
        } else if (node instanceof Filter || node instanceof Sort) {
            Timed input = trace(node.getInput(0), asked, now);
            return new Timed(Plans.withInputs(node, List.of(input.plan())), input.scores());
        } else if (node instanceof Join join) {
            return join(join, asked, now);
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate, asked, now);
        } else if (node instanceof SetOp operation) {
            return setOperation(operation, asked, now);
        } else if (node instanceof Unnest || node instanceof Lateral) {
            return appending(node, asked, now);
        }
        throw untraceable("a recursive query");
    }

    private Timed join(Join join, ImmutableBitSet asked, RexNode now) {
        int split = width(join.getLeft());
        Timed left = trace(join.getLeft(), asked.get(0, split), now);
        Timed right = trace(join.getRight(), asked.get(split, width(join)).shift(-split), now);
        int between = width(left.plan()) - split;
        RelNode plan = joined(join, left.plan(), right.plan(), RexUtil.shift(join.getCondition(), split, between));
        List<RexNode> scores = new ArrayList<>(left.scores());
        right.scores().forEach(score -> scores.add(RexUtil.shift(score, split + between)));
        return new Timed(plan, scores).without(join, split, between);
    }

    /** An element of an array is as timely as the array. */
    private Timed appending(RelNode node, ImmutableBitSet asked, RexNode now) {
        int split = width(node.getInput(0));
        ImmutableBitSet restated = asked.get(0, split);
        if (asked.length() > split) {
            if (!(node instanceof Unnest unnest)) {
                throw untraceable("a LATERAL sub-query");
            }
            restated = restated.union(ImmutableBitSet.of(unnest.arrays()));
        }
        Timed input = trace(node.getInput(0), restated, now);
        return new Timed(Plans.withInputs(node, List.of(input.plan())), input.scores())
                .without(node, split, width(input.plan()) - split);
    }

    private Timed aggregate(Aggregate aggregate, ImmutableBitSet asked, RexNode now) {
        ImmutableBitSet.Builder read = ImmutableBitSet.builder();
        for (int field : asked) {
            if (field < aggregate.getGroupCount()) {
                read.set(aggregate.getGroupSet().nth(field));
            } else {
                read.addAll(aggregate
                        .getAggCallList()
                        .get(field - aggregate.getGroupCount())
                        .getArgList());
            }
        }
        Timed input = trace(aggregate.getInput(), read.build(), now);
        if (input.scores().isEmpty()) {
            return new Timed(aggregate, List.of());
        }
        RelNode scored = input.scored(aggregate.getInput());
        List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
        calls.add(Plans.aggregateCall(
                SqlStdOperatorTable.AVG, List.of(width(scored) - 1), scored, aggregate.hasEmptyGroup()));
        return Timed.endingInScore(aggregate.copy(
                aggregate.getTraitSet(), scored, aggregate.getGroupSet(), aggregate.getGroupSets(), calls));
    }

    /** Except under {@code UNION ALL}, each row looks up the mean of the equal rows that it stands for. */
    private Timed setOperation(SetOp operation, ImmutableBitSet asked, RexNode now) {
        List<RelNode> scored = operation.getInputs().stream()
                .limit(operation instanceof Minus ? 1 : Integer.MAX_VALUE)
                .map(input -> trace(input, asked, now).scored(input))
                .toList();
        RelNode all = scored.size() == 1 ? scored.get(0) : LogicalUnion.create(scored, true);
        if (operation instanceof Union && operation.all) {
            return Timed.endingInScore(all);
        }
        int width = width(operation);
        RelBuilder b = Plans.on(operation).push(all);
        b.aggregate(b.groupKey(ImmutableBitSet.range(width)), b.avg(b.field(width)));
        b.join(
                JoinRelType.LEFT,
                IntStream.range(0, width)
                        .mapToObj(at -> call("is not distinct from", b.field(2, 0, at), b.field(2, 1, at)))
                        .toList());
        return Timed.endingInScore(b.build());
    }

    private static ImmutableBitSet fieldsOf(List<RexNode> values) {
        if (values.stream().anyMatch(value -> RexOver.containsOver(value) || SubQuery.occursIn(value))) {
            throw untraceable("a window function or a sub-query's value");
        }
        return RelOptUtil.InputFinder.bits(values, null);
    }

    private static RelNode joined(Join join, RelNode left, RelNode right, RexNode condition) {
        return join.copy(join.getTraitSet(), condition, left, right, join.getJoinType(), false);
    }

    private static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    private static WeftException untraceable(String what) {
        return new WeftException(
                ErrorCode.NOT_SUPPORTED,
                "TIMELINESS does not work on " + what + ". Select it where the table is read, and use that column.");
    }
}
