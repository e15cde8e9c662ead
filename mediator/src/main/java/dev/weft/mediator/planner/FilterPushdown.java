package dev.weft.mediator.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.rel.rules.FilterJoinRule.FilterIntoJoinRule.FilterIntoJoinRuleConfig;
import org.apache.calcite.rel.rules.FilterJoinRule.JoinConditionPushRule.JoinConditionPushRuleConfig;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rel.rules.FilterProjectTransposeRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Moves each condition as far towards the tables as Calcite's rules allow.
 *
 * <pre>
 * Filter(a.x = 1, Join(a, b))   =&gt;   Join(Filter(a.x = 1, a), b)
 * </pre>
 *
 * <p>It would be wrong for a random condition, which must be tested once for each row where it was written.
 */
final class FilterPushdown {
    /** Loaded only for a plan in which something can move. */
    private static final class Rules {
        static final HepProgram PROGRAM = HepProgram.builder()
                .addRuleCollection(Stream.of(
                                FilterProjectTransposeRule.Config.DEFAULT.withOperandFor(
                                        Filter.class,
                                        filter -> true,
                                        Project.class,
                                        project ->
                                                project.getProjects().stream().allMatch(RexUtil::isDeterministic)),
                                FilterIntoJoinRuleConfig.DEFAULT,
                                JoinConditionPushRuleConfig.DEFAULT,
                                // The empty grouping set gives a row even where a condition below it leaves none.
                                FilterAggregateTransposeRule.Config.DEFAULT.withOperandSupplier(filter ->
                                        filter.operand(Filter.class)
                                                .oneInput(input -> input.operand(Aggregate.class)
                                                        .predicate(aggregate -> !aggregate
                                                                .getGroupSets()
                                                                .contains(ImmutableBitSet.of()))
                                                        .anyInputs())),
                                FilterSetOpTransposeRule.Config.DEFAULT,
                                FilterMergeRule.Config.DEFAULT)
                        .map(config ->
                                config.withRelBuilderFactory(Plans.BUILDERS).toRule())
                        .toList())
                .build();
    }

    private FilterPushdown() {}

    static RelNode apply(RelNode plan) {
        return push(Nodes.bottomUp(plan, FilterPushdown::prepare, false));
    }

    /** Takes what all branches of an OR have in common out of it, and keeps random conditions apart. */
    private static RelNode prepare(RelNode node) {
        if (node instanceof Join join) {
            return Nodes.join(join.getLeft(), join.getRight(), join.getJoinType(), factors(join.getCondition()));
        }
        if (!(node instanceof Filter filter)) {
            return node;
        }
        Map<Boolean, List<RexNode>> steady =
                factors(filter.getCondition()).stream().collect(Collectors.partitioningBy(RexUtil::isDeterministic));
        return Nodes.filter(
                Nodes.filter(filter.getInput(), requireNonNull(steady.get(true))), requireNonNull(steady.get(false)));
    }

    private static List<RexNode> factors(RexNode condition) {
        return RelOptUtil.conjunctions(condition).stream()
                .map(each -> each.isA(SqlKind.OR) && RexUtil.isDeterministic(each)
                        ? RexUtil.pullFactors(Literals.REX, each)
                        : each)
                .flatMap(each -> RelOptUtil.conjunctions(each).stream())
                .toList();
    }

    private static RelNode push(RelNode plan) {
        List<RelNode> conditional = Nodes.all(plan).stream()
                .filter(node -> node instanceof Filter || node instanceof Join)
                .toList();
        // A random condition must be tested once for each row where it was written, and the rules would move it.
        if (!conditional.stream()
                .allMatch(
                        node -> RexUtil.isDeterministic(Nodes.expressions(node).get(0)))) {
            return Plans.replaceInputs(plan, FilterPushdown::push);
        }
        if (conditional.stream()
                .allMatch(node ->
                        node instanceof Filter && node.getInput(0).getInputs().isEmpty())) {
            return plan;
        }
        HepPlanner planner = new HepPlanner(Rules.PROGRAM);
        planner.setRoot(plan);
        return Nodes.bottomUp(planner.findBestExp(), FilterPushdown::belowExpansion, false);
    }

    /** Calcite's rules do not know the two operators that give several rows for one. */
    private static RelNode belowExpansion(RelNode node) {
        if (!(node instanceof Filter filter)
                || !(filter.getInput() instanceof Unnest || filter.getInput() instanceof Lateral)) {
            return node;
        }
        RelNode rows = filter.getInput().getInput(0);
        Map<Boolean, List<RexNode>> early = RelOptUtil.conjunctions(filter.getCondition()).stream()
                .collect(Collectors.partitioningBy(condition -> Terms.isWithin(condition, 0, Nodes.width(rows))));
        RelNode filtered = push(Nodes.filter(rows, requireNonNull(early.get(true))));
        return Nodes.filter(Plans.withInputs(filter.getInput(), List.of(filtered)), requireNonNull(early.get(false)));
    }
}
