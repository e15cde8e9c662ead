package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import java.util.stream.Stream;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.rel.rules.FilterJoinRule.FilterIntoJoinRule.FilterIntoJoinRuleConfig;
import org.apache.calcite.rel.rules.FilterJoinRule.JoinConditionPushRule.JoinConditionPushRuleConfig;
import org.apache.calcite.rel.rules.FilterMergeRule;
import org.apache.calcite.rel.rules.FilterProjectTransposeRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Moves each condition as far towards the tables as Calcite's rules allow. */
final class FilterPushdown {
    private static final HepProgram PROGRAM = HepProgram.builder()
            .addRuleCollection(Stream.of(
                            FilterProjectTransposeRule.Config.DEFAULT.withOperandFor(
                                    Filter.class,
                                    FilterPushdown::isMovable,
                                    Project.class,
                                    project -> project.getProjects().stream().allMatch(FilterPushdown::isCopyable)),
                            FilterIntoJoinRuleConfig.DEFAULT,
                            JoinConditionPushRuleConfig.DEFAULT,
                            FilterAggregateTransposeRule.Config.DEFAULT,
                            FilterSetOpTransposeRule.Config.DEFAULT,
                            FilterMergeRule.Config.DEFAULT)
                    .map(config -> config.withRelBuilderFactory(Plans.BUILDERS).toRule())
                    .toList())
            .build();

    private FilterPushdown() {}

    static RelNode apply(RelNode plan) {
        HepPlanner planner = new HepPlanner(PROGRAM);
        planner.setRoot(plan);
        return planner.findBestExp();
    }

    private static boolean isMovable(Filter filter) {
        return RexUtil.isDeterministic(filter.getCondition());
    }

    /** A filter that moves below a projection takes a copy of the expressions that it uses. */
    private static boolean isCopyable(RexNode expression) {
        return RexUtil.isDeterministic(expression);
    }
}
