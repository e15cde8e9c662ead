package dev.weft.mediator.planner;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.source.Pushdown;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns the cleaning operators of one plan into plain algebra. In each round, conditions sink as far as the operators,
 * and the outermost are lowered knowing those conditions and the fields that are used.
 */
public final class Cleaning implements Planning {
    /**
     * An operator that was lowered.
     *
     * @param tables the source tables beneath it
     * @param lines its part of the {@link #explanation}
     * @param counted the names of its {@link #measurements}
     */
    public record Lowered(Set<TableName> tables, List<String> lines, List<String> counted) {}

    private final List<Lowered> operators = new ArrayList<>();
    private final PlanRunner runner;
    private final Estimates estimates;
    private final boolean optimises;
    private final boolean willRun;
    private final Set<String> lines = new LinkedHashSet<>();
    private final List<Map.Entry<String, Supplier<RelNode>>> counts = new ArrayList<>();
    private boolean combinesRows;
    private boolean foundAny;

    public Cleaning(PlanRunner runner, Estimates estimates, boolean optimises, boolean willRun) {
        this.runner = runner;
        this.estimates = estimates;
        this.optimises = optimises;
        this.willRun = willRun;
    }

    public RelNode lower(RelNode plan) {
        RelNode lowered = Nodes.bottomUp(plan, NearestKeyJoins::apply, true);
        List<RelNode> nodes = Nodes.all(lowered);
        if (nodes.stream().noneMatch(CleaningOperator.class::isInstance)) {
            return lowered;
        }
        foundAny = true;
        combinesRows |= nodes.stream()
                .anyMatch(node -> node instanceof Join
                        || node instanceof Aggregate
                        || Nodes.expressions(node).stream().anyMatch(SubQuery::occursIn));
        lowered = Nodes.bottomUp(lowered, node -> SubQuery.replacePlans(node, this::lower), false);
        if (optimises) {
            lowered = FilterPushdown.apply(
                    Nodes.bottomUp(FilterPushdown.apply(lowered), new CostlyAfterJoin(estimates, this)::apply, false));
            lowered = Nodes.bottomUp(lowered, Cleaning::tellConditions, false);
        }
        FieldTrimming trimming = new FieldTrimming(plan.getCluster(), this::lower);
        RelNode trimmed = trimming.trim(lowered);
        // Trimming does not go below every kind of node.
        return lower(trimming.loweredAny() ? trimmed : outermost(trimmed));
    }

    private static RelNode tellConditions(RelNode node) {
        if (!(node instanceof Filter filter) || !(filter.getInput() instanceof CleaningOperator operator)) {
            return node;
        }
        List<RexNode> conditions = RelOptUtil.conjunctions(filter.getCondition()).stream()
                .filter(condition -> RexUtil.isDeterministic(condition) && !Terms.hasParameters(condition))
                .toList();
        return Plans.withInputs(node, List.of(operator.given(conditions)));
    }

    private RelNode outermost(RelNode node) {
        return node instanceof CleaningOperator operator
                ? lower(operator, UsedFields.all(node))
                : Plans.replaceInputs(node, this::outermost);
    }

    private RelNode lower(CleaningOperator operator, ImmutableBitSet used) {
        int linesBefore = lines.size();
        int countsBefore = counts.size();
        RelNode lowered = operator.lower(used, this);
        if (lines.size() > linesBefore) {
            operators.add(new Lowered(
                    Nodes.tables(operator),
                    lines.stream().skip(linesBefore).toList(),
                    counts.stream().skip(countsBefore).map(Map.Entry::getKey).toList()));
        }
        return lowered;
    }

    /** The operators that had something to explain, the outermost first. */
    public List<Lowered> operators() {
        return List.copyOf(operators);
    }

    /** Whether the plan had a cleaning operator. */
    public boolean foundAny() {
        return foundAny;
    }

    /** Where each operator sits, and why. */
    public List<String> explanation() {
        return List.copyOf(lines);
    }

    /** What each operator did, after its name. This runs them once more. */
    public List<Map.Entry<String, String>> measurements() {
        List<Map.Entry<String, String>> measured = new ArrayList<>();
        for (var count : counts) {
            RelNode plan = count.getValue().get();
            List<@Nullable Object> row = runner.run(plan).toList().get(0);
            measured.add(Map.entry(
                    count.getKey(),
                    plan.getRowType().getFieldList().stream()
                            .map(field -> String.format(
                                    Locale.ROOT, "%s %,d", field.getName(), count(row.get(field.getIndex()))))
                            .collect(Collectors.joining(", "))));
        }
        return measured;
    }

    private static long count(@Nullable Object sum) {
        return sum instanceof Number number ? number.longValue() : 0;
    }

    @Override
    public PlanRunner runner() {
        return runner;
    }

    @Override
    public boolean optimises() {
        return optimises;
    }

    @Override
    public boolean willRun() {
        return willRun;
    }

    @Override
    public boolean combinesRows() {
        return combinesRows;
    }

    @Override
    public boolean isPushable(RelNode rows, RexNode condition) {
        RelNode filtered = Nodes.filter(rows, List.of(condition));
        return Nodes.soleSource(filtered)
                .filter(table -> !(table.source().push(filtered) instanceof Pushdown.Refused))
                .isPresent();
    }

    @Override
    public double rows(RelNode plan) {
        return estimates.rows(plan);
    }

    @Override
    public void explain(String line) {
        lines.add(line);
    }

    @Override
    public void count(String of, Supplier<RelNode> plan) {
        counts.add(Map.entry(of, plan));
    }
}
