package dev.weft.mediator.sql;

import com.google.common.collect.ImmutableList;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.ArrayFunctions;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.Unnest;
import dev.weft.mediator.sql.syntax.Markers;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableIntList;

/** Turns what the converter leaves into the plain operators and explicit casts that the rest of Weft expects. */
final class PlanTidying {
    private PlanTidying() {}

    static RelNode tidy(RelNode original) {
        if (original instanceof Join join && join.getRight() instanceof LateralItem item) {
            return lateral(join, item);
        }
        if (original instanceof LateralItem) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "LATERAL is not supported inside a nested join.");
        }
        RelNode node = Plans.replaceInputs(original, PlanTidying::tidy);
        node = SubQuery.replacePlans(node, PlanTidying::tidy);
        if (node instanceof Project project) {
            return unnest(project);
        } else if (node instanceof SetOp setOp) {
            return typed(setOp);
        } else if (node instanceof Aggregate aggregate) {
            return GroupingByValue.byValue(aggregate);
        } else if (node instanceof Sort sort) {
            return byValue(distinctOn(sort));
        } else if (node instanceof Filter filter) {
            checkPlain(filter.getCondition());
        } else if (node instanceof Join join) {
            checkPlain(join.getCondition());
            PlanSize.checkJoin(join);
        }
        return node;
    }

    private static void checkPlain(RexNode condition) {
        if (RexOver.containsOver(condition) || !unnests(List.of(condition)).isEmpty()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "A window function or unnest cannot stand in a condition. Select it in a sub-query, and filter that.");
        }
    }

    /** The join's condition moves into the sub-query, where an outer join needs it. */
    private static RelNode lateral(Join join, LateralItem item) {
        int width = join.getLeft().getRowType().getFieldCount();
        if (join.getJoinType().generatesNullsOnLeft() || width != item.fieldsBefore()) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED, "LATERAL is not supported in a right, full or nested join.");
        }
        List<RexNode> arguments = new ArrayList<>(item.query().getOperands());
        RexNode condition = join.getCondition().accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef field) {
                return field.getIndex() >= width
                        ? new RexInputRef(field.getIndex() - width, field.getType())
                        : capture(field);
            }

            @Override
            public RexNode visitDynamicParam(RexDynamicParam parameter) {
                return capture(parameter);
            }

            private RexNode capture(RexNode outer) {
                arguments.add(outer);
                return new RexDynamicParam(outer.getType(), arguments.size() - 1);
            }
        });
        RelNode rows = SubQuery.of(item.query()).orElseThrow().plan();
        rows = tidy(condition.isAlwaysTrue() ? rows : LogicalFilter.create(rows, condition));
        return new Lateral(
                tidy(join.getLeft()),
                SubQuery.call(SubQuery.Use.ROWS, rows, arguments),
                join.getJoinType() == JoinRelType.LEFT);
    }

    /**
     * Gives one {@code SELECT} its {@link Unnest}. This cannot wait: to Calcite the call is a plain function, which it
     * would drop from a query that only counts the rows.
     */
    static RelNode withUnnest(RelNode select) {
        if (select.getInputs().size() != 1 || select instanceof Unnest) {
            return select;
        }
        RelNode node = Plans.withInputs(select, List.of(withUnnest(select.getInput(0))));
        return node instanceof Project project ? unnest(project) : node;
    }

    private static RelNode unnest(Project project) {
        List<RexCall> calls = unnests(project.getProjects());
        if (calls.isEmpty()) {
            return project;
        }
        List<RexNode> arrays =
                calls.stream().map(call -> call.getOperands().get(0)).toList();
        if (!unnests(arrays).isEmpty() || RexOver.containsOver(project.getProjects(), null)) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    "unnest inside unnest, or beside a window function, is not supported. Put it in FROM.");
        }
        int width = project.getInput().getRowType().getFieldCount();
        RelBuilder builder = Plans.on(project.getInput()).projectPlus(arrays);
        RelNode elements = new Unnest(builder.build(), ImmutableIntList.range(width, width + arrays.size()));
        List<RexNode> values = new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                int place = calls.indexOf(call);
                return place < 0
                        ? super.visitCall(call)
                        : RexInputRef.of(width + arrays.size() + place, elements.getRowType());
            }
        }.apply(project.getProjects());
        return project.copy(project.getTraitSet(), elements, values, project.getRowType());
    }

    private static List<RexCall> unnests(List<RexNode> expressions) {
        Set<RexCall> found = new LinkedHashSet<>();
        for (RexNode expression : expressions) {
            if (Function.is(expression, ArrayFunctions.UNNEST)) {
                found.add((RexCall) expression);
            } else if (expression instanceof RexCall call) {
                found.addAll(unnests(call.getOperands()));
            }
        }
        return List.copyOf(found);
    }

    /** Casts each input to the common types. Rows of constants, as {@code VALUES} gives, become one node. */
    private static RelNode typed(SetOp setOp) {
        List<RelDataType> types = RelOptUtil.getFieldTypeList(setOp.getRowType());
        List<RelNode> inputs = new ArrayList<>();
        ImmutableList.Builder<ImmutableList<RexLiteral>> constants = ImmutableList.builder();
        for (RelNode input : setOp.getInputs()) {
            RelNode below = input instanceof Project project ? project.getInput() : input;
            List<RexNode> values = new ArrayList<>(
                    input instanceof Project project
                            ? project.getProjects()
                            : Plans.on(input).fields());
            for (int i = 0; i < values.size(); i++) {
                RexNode value = Casts.cast(folded(values.get(i)), types.get(i));
                values.set(i, setOp instanceof Union && setOp.all ? value : Keys.identity(value));
            }
            inputs.add(LogicalProject.create(
                    below, List.of(), values, setOp.getRowType().getFieldNames(), Set.of()));
            if (below instanceof Values one
                    && one.getTuples().size() == 1
                    && values.stream().allMatch(RexLiteral.class::isInstance)) {
                constants.add(values.stream().map(RexLiteral.class::cast).collect(ImmutableList.toImmutableList()));
            }
        }
        ImmutableList<ImmutableList<RexLiteral>> rows = constants.build();
        RelNode cast = setOp.copy(setOp.getTraitSet(), inputs);
        return setOp instanceof Union && setOp.all && rows.size() == inputs.size()
                ? LogicalValues.create(setOp.getCluster(), cast.getRowType(), rows)
                : cast;
    }

    /** Calcite casts each cell of {@code VALUES} to its column's type, which would hide that it is a constant. */
    private static RexNode folded(RexNode value) {
        return value instanceof RexCall call
                        && call.isA(SqlKind.CAST)
                        && call.getOperands().get(0) instanceof RexLiteral constant
                ? Casts.cast(constant, call.getType())
                : value;
    }

    private static Sort distinctOn(Sort sort) {
        return sort.getInput() instanceof Project project
                ? (Sort) Plans.withInputs(sort, List.of(firstOfEach(project)))
                : sort;
    }

    /** The rows that {@code DISTINCT ON} keeps, if the projection ends in its marker. */
    static RelNode firstOfEach(Project project) {
        int last = project.getProjects().size() - 1;
        if (!Function.is(project.getProjects().get(last), Markers.DISTINCT_ON)) {
            return project;
        }
        List<RexNode> values = new ArrayList<>(project.getProjects());
        values.set(last, ((RexCall) values.get(last)).getOperands().get(0));
        RelNode numbered = project.copy(project.getTraitSet(), project.getInput(), values, project.getRowType());
        RexNode first = Expressions.call("=", RexInputRef.of(last, numbered.getRowType()), Literals.integer(1));
        return LogicalFilter.create(numbered, first);
    }

    /** Mostly-numbers and mostly-dates sort as what they mostly are, never as text. */
    private static RelNode byValue(Sort sort) {
        RelBuilder builder = Plans.on(sort.getInput());
        List<RexNode> fields = builder.fields();
        List<RexNode> added = new ArrayList<>();
        List<RelFieldCollation> keys = new ArrayList<>();
        for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
            RexNode field = fields.get(key.getFieldIndex());
            RexNode order = Keys.order(field);
            if (!order.equals(field)) {
                added.add(order);
                keys.add(key.withFieldIndex(fields.size() + added.size() - 1));
            } else {
                keys.add(key);
            }
        }
        return added.isEmpty()
                ? sort
                : Plans.on(LogicalSort.create(
                                builder.projectPlus(added).build(), RelCollations.of(keys), sort.offset, sort.fetch))
                        .project(fields, sort.getRowType().getFieldNames())
                        .build();
    }
}
