package dev.weft.mediator.planner;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.source.Pushdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;

/** Walks plans, and asks simple things of them. */
public final class Nodes {
    private Nodes() {}

    /** The leaves, those of sub-queries too, once for each place where they stand. */
    public static List<RelNode> leaves(RelNode plan) {
        return all(plan).stream().filter(node -> node.getInputs().isEmpty()).toList();
    }

    /** The source tables that a plan reads. */
    public static Set<TableName> tables(RelNode plan) {
        return leaves(plan).stream()
                .flatMap(leaf -> SourceTable.of(leaf).stream())
                .map(table -> table.schema().name())
                .collect(Collectors.toSet());
    }

    /** Every node, those of sub-queries too, each after the ones below it. */
    public static List<RelNode> all(RelNode plan) {
        List<RelNode> nodes = new ArrayList<>();
        bottomUp(
                plan,
                node -> {
                    nodes.add(node);
                    return node;
                },
                true);
        return nodes;
    }

    /** The plan with the highest nodes that have a replacement replaced, in sub-queries too. */
    public static RelNode replace(RelNode node, Map<RelNode, ? extends RelNode> replacements) {
        RelNode replacement = replacements.get(node);
        return replacement != null ? replacement : replaceBelow(node, part -> replace(part, replacements));
    }

    static RelNode bottomUp(RelNode node, UnaryOperator<RelNode> rewrite, boolean subQueries) {
        UnaryOperator<RelNode> below = part -> bottomUp(part, rewrite, subQueries);
        return rewrite.apply(subQueries ? replaceBelow(node, below) : Plans.replaceInputs(node, below));
    }

    /** The node with each of its inputs, and the plan of each of its sub-queries, replaced. */
    static RelNode replaceBelow(RelNode node, UnaryOperator<RelNode> replace) {
        return SubQuery.replacePlans(Plans.replaceInputs(node, replace), replace);
    }

    /** One of the plan's tables, if they are all in one source and it reads nothing else but constants. */
    static Optional<SourceTable> soleSource(RelNode plan) {
        List<Optional<SourceTable>> tables = leaves(plan).stream()
                .filter(leaf -> !(leaf instanceof Values))
                .map(SourceTable::of)
                .toList();
        long sources = tables.stream()
                .map(table -> table.map(SourceTable::source))
                .distinct()
                .count();
        return sources == 1 ? tables.get(0) : Optional.empty();
    }

    /** Whether one store can answer the whole plan exactly. */
    static boolean isPushable(RelNode plan) {
        return soleSource(plan)
                .filter(table -> table.source().push(plan) instanceof Pushdown.Exact)
                .isPresent();
    }

    /** Whether the plan, a sub-query's, needs a value of the outer query. */
    public static boolean hasParameters(RelNode plan) {
        return expressions(plan).stream().anyMatch(Terms::hasParameters)
                || plan.getInputs().stream().anyMatch(Nodes::hasParameters);
    }

    /** A node's own expressions. */
    public static List<RexNode> expressions(RelNode node) {
        if (node instanceof Project project) {
            return project.getProjects();
        } else if (node instanceof Filter filter) {
            return List.of(filter.getCondition());
        } else if (node instanceof Join join) {
            return List.of(join.getCondition());
        }
        return node instanceof Lateral lateral ? List.of(lateral.query()) : List.of();
    }

    /** Whether the node is a projection whose expressions can take the place of references to them. */
    static boolean isTransparent(RelNode node) {
        return node instanceof Project project && project.getProjects().stream().allMatch(Terms::isPlain);
    }

    static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    static List<RexNode> fields(RelNode node) {
        return Literals.REX.identityProjects(node.getRowType());
    }

    static List<RexNode> fields(RelNode node, ImmutableBitSet some) {
        return some.asList().stream().map(fields(node)::get).toList();
    }

    /** A projection that has just the fields of another node, so that it can take that one's place. */
    static RelNode projectLike(RelNode original, RelNode input, List<? extends RexNode> expressions) {
        List<RexNode> typed = new ArrayList<>();
        for (RelDataTypeField field : original.getRowType().getFieldList()) {
            typed.add(Literals.REX.makeCast(field.getType(), expressions.get(field.getIndex())));
        }
        return LogicalProject.create(input, List.of(), typed, original.getRowType(), Set.of());
    }

    /** Groups by the first fields. */
    static RelNode aggregate(RelNode input, int keys, List<AggregateCall> calls) {
        return LogicalAggregate.create(input, List.of(), ImmutableBitSet.range(keys), null, calls);
    }

    /** A call for an {@link #aggregate} with this many keys. */
    static AggregateCall call(SqlAggFunction function, List<Integer> arguments, RelNode input, int keys) {
        return Plans.aggregateCall(function, arguments, input, keys == 0);
    }

    static RelNode filter(RelNode input, List<RexNode> conditions) {
        RexNode condition = RexUtil.composeConjunction(Literals.REX, conditions);
        return condition.isAlwaysTrue() ? input : LogicalFilter.create(input, condition);
    }

    static RelNode join(RelNode left, RelNode right, JoinRelType type, List<RexNode> conditions) {
        return LogicalJoin.create(
                left, right, List.of(), RexUtil.composeConjunction(Literals.REX, conditions), Set.of(), type);
    }
}
