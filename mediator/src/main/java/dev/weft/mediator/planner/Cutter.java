package dev.weft.mediator.planner;

import static dev.weft.mediator.planner.UsedFields.all;
import static dev.weft.mediator.planner.UsedFields.narrow;
import static dev.weft.mediator.planner.UsedFields.widen;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Pushdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Replaces each largest subtree that one store can answer by a {@link RemoteScan}. The rest is the engine's. */
public final class Cutter {
    /** An aggregate that a plan has twice is fetched once, if it has this many times fewer rows than its input. */
    private static final double WORTH_SHARING = 10;

    private final boolean pushdown;
    private final Set<RelNode> shared;
    private final Optional<ClusterStore> cluster;

    private Cutter(boolean pushdown, Set<RelNode> shared, Optional<ClusterStore> cluster) {
        this.cluster = cluster;
        this.pushdown = pushdown;
        this.shared = shared;
    }

    /** Without pushdown, stores only send the columns of whole tables. A cluster is offered all that reads any of its rows. */
    public static RelNode cut(RelNode plan, boolean pushdown, Estimates estimates, Optional<ClusterStore> cluster) {
        List<RelNode> aggregates =
                Nodes.all(plan).stream().filter(Aggregate.class::isInstance).toList();
        Set<RelNode> shared = aggregates.stream()
                .collect(
                        Collectors.groupingBy(aggregate -> aggregates.size() > 1 ? RelOptUtil.toString(aggregate) : ""))
                .values()
                .stream()
                .filter(same -> same.size() > 1 && !Nodes.hasParameters(same.get(0)))
                .flatMap(List::stream)
                .filter(aggregate -> WORTH_SHARING * estimates.rows(aggregate) <= estimates.rows(aggregate.getInput(0)))
                .collect(Collectors.toSet());
        return new Cutter(pushdown, shared, cluster).cut(plan);
    }

    private RelNode cut(RelNode plan) {
        return cut(plan, all(plan));
    }

    /** The one store to which the node may be offered. */
    private Optional<Store> store(RelNode node) {
        if (cluster.isPresent() && cluster.get().isRead(node)) {
            return Optional.of(cluster.get());
        }
        boolean aboveShared = !shared.contains(node) && Nodes.all(node).stream().anyMatch(shared::contains);
        Optional<SourceTable> table =
                !pushdown ? SourceTable.of(node) : aboveShared ? Optional.empty() : Nodes.soleSource(node);
        return table.map(one -> new Store.OfSource(one.schema().name().source(), one.source()));
    }

    /** The result has the node's fields, but those that are not needed may be NULL. */
    private RelNode cut(RelNode node, ImmutableBitSet needed) {
        Optional<Store> store = store(node);
        if (store.isPresent()) {
            List<Integer> originals = RepeatedFields.originals(node);
            ImmutableBitSet fetched = shared.contains(node)
                    ? all(node)
                    : ImmutableBitSet.of(
                            needed.asList().stream().map(originals::get).toList());
            RelNode offered = narrow(node, fetched);
            if (store.get().push(offered) instanceof Pushdown.Exact exact) {
                RelNode rows = widen(new RemoteScan(offered, store.get(), exact.fragment()), node, fetched);
                return fetched.contains(needed)
                        ? rows
                        : Nodes.projectLike(
                                node,
                                rows,
                                originals.stream().map(Nodes.fields(rows)::get).toList());
            }
        }
        if (cluster.isPresent() && SourceTable.of(node).isPresent()) {
            // A source sends any columns, also those that the cluster refused.
            return new Cutter(pushdown, shared, Optional.empty()).cut(node, needed);
        }
        if (node instanceof Filter filter) {
            return cutFilter(filter, needed);
        }
        if (node instanceof Project project) {
            RelNode input = cut(project.getInput(), RelOptUtil.InputFinder.bits(project.getProjects(), null));
            return SubQuery.replacePlans(Plans.withInputs(node, List.of(input)), this::cut);
        }
        if (node instanceof Aggregate aggregate) {
            return cutAggregate(aggregate);
        }
        if (node instanceof Join join && store.isPresent() && store.equals(cluster)) {
            return cutJoin(join, store.get(), needed);
        }
        return Nodes.replaceBelow(node, this::cut);
    }

    /** The cluster joins by the conditions that it can test, and the others become a filter on its answer. */
    private RelNode cutJoin(Join join, Store store, ImmutableBitSet needed) {
        if (join.getJoinType() == JoinRelType.INNER) {
            Function<List<RexNode>, RelNode> on =
                    conditions -> Nodes.join(join.getLeft(), join.getRight(), JoinRelType.INNER, conditions);
            Map<Boolean, List<RexNode>> taken = RelOptUtil.conjunctions(join.getCondition()).stream()
                    .collect(Collectors.partitioningBy(
                            condition -> store.tryOut(on.apply(List.of(condition))) instanceof Pushdown.Exact));
            List<RexNode> sent = taken.getOrDefault(true, List.of());
            List<RexNode> kept = taken.getOrDefault(false, List.of());
            if (!kept.isEmpty() && sent.stream().anyMatch(condition -> condition.isA(SqlKind.EQUALS))) {
                return filtered(cut(on.apply(sent), needed.union(RelOptUtil.InputFinder.bits(kept, null))), kept);
            }
        }
        return Plans.withInputs(
                SubQuery.replacePlans(join, this::cut),
                List.of(
                        cut(join.getLeft(), UsedFields.ofInput(join, 0, needed)),
                        cut(join.getRight(), UsedFields.ofInput(join, 1, needed))));
    }

    /** Constants are not fetched. The engine must see a separator or a fraction as the constant that it is. */
    private RelNode cutAggregate(Aggregate aggregate) {
        RelNode input = aggregate.getInput();
        List<RexNode> terms = input instanceof Project project ? project.getProjects() : Nodes.fields(input);
        ImmutableBitSet used = ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate));
        List<Integer> constants = used.asList().stream()
                .filter(field -> Literals.isConstant(terms.get(field)))
                .toList();
        RelNode rows = cut(input, used.except(ImmutableBitSet.of(constants)));
        List<RexNode> restored = new ArrayList<>(Nodes.fields(rows));
        constants.forEach(field -> restored.set(field, terms.get(field)));
        return Plans.withInputs(aggregate, List.of(constants.isEmpty() ? rows : Plans.project(rows, restored)));
    }

    /** Sends the conditions that the store can test, or can at least narrow down, and keeps the others. */
    private RelNode cutFilter(Filter filter, ImmutableBitSet needed) {
        RelNode input = filter.getInput();
        List<RexNode> sent = new ArrayList<>();
        List<RexNode> kept = new ArrayList<>();
        Optional<Store> store = pushdown ? store(input) : Optional.empty();
        for (RexNode condition : RelOptUtil.conjunctions(filter.getCondition())) {
            RelNode alone = LogicalFilter.create(input, condition);
            Pushdown answer = store.isPresent() && store(alone).equals(store)
                    ? store.get().tryOut(alone)
                    : Pushdown.REFUSED;
            if (!(answer instanceof Pushdown.Refused)) {
                sent.add(condition);
            }
            if (!(answer instanceof Pushdown.Exact)) {
                kept.add(condition);
            }
        }
        ImmutableBitSet fetched = needed.union(RelOptUtil.InputFinder.bits(kept, null));
        if (!sent.isEmpty()) {
            RelNode offered = narrow(Plans.on(input).filter(sent).build(), fetched);
            Pushdown answer = store.orElseThrow().push(offered);
            Fragment fragment = answer instanceof Pushdown.Exact exact
                    ? exact.fragment()
                    : answer instanceof Pushdown.Superset superset && !kept.isEmpty() ? superset.fragment() : null;
            if (fragment != null) {
                return filtered(widen(new RemoteScan(offered, store.orElseThrow(), fragment), input, fetched), kept);
            }
        }
        ImmutableBitSet tested = needed.union(RelOptUtil.InputFinder.bits(filter.getCondition()));
        return filtered(cut(input, tested), List.of(filter.getCondition()));
    }

    private RelNode filtered(RelNode input, List<RexNode> conditions) {
        return conditions.isEmpty()
                ? input
                : SubQuery.replacePlans(
                        LogicalFilter.create(input, RexUtil.composeConjunction(Literals.REX, conditions)), this::cut);
    }
}
