package dev.weft.mediator.view.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Recursion;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.Unnest;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.scrub.Violations;
import dev.weft.mediator.planner.Narrowed;
import dev.weft.mediator.planner.Nodes;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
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
import org.apache.calcite.rel.externalize.RelWriterImpl;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.rules.JoinCommuteRule;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/** Turns one plan into a {@link Circuit}, or says what in it stands in the way. */
final class Wiring {
    private final List<DeltaOperator> keepers = new ArrayList<>();
    private final Map<LocalScan.Place, RelNode> leaves = new HashMap<>();
    private final Hasher digest = Hashing.sha256().newHasher();

    Circuit circuit(RelNode plan) {

        describe(plan.getRowType().getFullTypeString());
        DeltaOperator root = operator(Narrowed.of(withStandIns(plan)));
        return new Circuit(
                plan.getRowType(), root, List.copyOf(keepers), digest.hash().toString());
    }

    /** With stand-ins for its inputs, a plan is rewritten alike whatever corrections and rules come to lie over them. */
    private RelNode withStandIns(RelNode node) {
        if (KeptInput.isLeaf(node)) {
            String name =
                    Keyed.table(node).map(table -> table.name().toString()).orElse("a materialized view");
            LocalScan.Place place = new LocalScan.Held(leaves.size() + " " + name);
            leaves.put(place, node);
            return new LocalScan(node.getCluster(), node.getRowType(), place, 1);
        }
        Optional<String> obstacle = obstacle(node);
        if (obstacle.isPresent()) {
            throw new MustRebuild("it " + obstacle.get());
        }
        return Plans.replaceInputs(node, this::withStandIns);
    }

    private static Optional<String> obstacle(RelNode node) {
        List<RexNode> terms = Nodes.expressions(node);
        if (terms.stream().anyMatch(SubQuery::occursIn)) {
            return Optional.of("has a sub-query");
        } else if (terms.stream().anyMatch(RexOver::containsOver)) {
            return Optional.of("has a window function");
        } else if (!terms.stream().allMatch(RexUtil::isDeterministic)) {
            return Optional.of("uses random()");
        } else if (node instanceof Join join) {
            return join.getJoinType() == JoinRelType.FULL ? Optional.of("has a full join") : Optional.empty();
        } else if (Stream.of(Filter.class, Project.class, Aggregate.class, Union.class, Values.class)
                .anyMatch(kind -> kind.isInstance(node))) {
            return Optional.empty();
        } else if (node instanceof Sort) {
            return Optional.of("has ORDER BY, LIMIT or OFFSET");
        } else if (node instanceof SetOp set) {
            return Optional.of("has " + set.kind);
        } else if (node instanceof Unnest) {
            return Optional.of("has a function that returns a set");
        } else if (node instanceof Recursion) {
            return Optional.of("is recursive");
        } else if (node instanceof Violations) {
            return Optional.of("reads the violations of a rule");
        }
        return Optional.of(
                node instanceof CleaningOperator
                        ? "reads a map, a match or a fusion"
                        : "reads scores or other rows that Weft works out");
    }

    private DeltaOperator operator(RelNode node) {
        RelNode bottom = node;
        while (bottom instanceof Filter || bottom instanceof Project) {
            bottom = bottom.getInput(0);
        }
        if (bottom instanceof LocalScan standIn) {
            Nodes.all(node).forEach(this::describe);
            describe(node.getRowType().getFullTypeString());
            return keeper(new KeptInput(node, Objects.requireNonNull(leaves.get(standIn.place()))));
        }
        describe(node);
        if (node instanceof Join join) {
            return pairing(join);
        } else if (node instanceof Aggregate aggregate) {
            return keeper(new Grouping(aggregate, operator(node.getInput(0))));
        } else if (node instanceof Union union) {
            return union(union);
        }
        return node instanceof Values ? new Constant(node) : new Mapping(node, operator(node.getInput(0)));
    }

    private DeltaOperator pairing(Join join) {
        if (join.getJoinType() == JoinRelType.RIGHT) {
            return operator(Objects.requireNonNull(JoinCommuteRule.swap(join, true, Plans.builder(join.getCluster()))));
        }
        return new Joining(
                join.getJoinType(), join.getCondition(), operator(join.getLeft()), operator(join.getRight()));
    }

    private DeltaOperator union(Union union) {
        DeltaOperator all = new Concatenation(
                union.getRowType(),
                union.getInputs().stream().map(this::operator).toList());
        ImmutableBitSet fields = ImmutableBitSet.range(union.getRowType().getFieldCount());
        return union.all
                ? all
                : keeper(new Grouping(LogicalAggregate.create(union, List.of(), fields, null, List.of()), all));
    }

    private DeltaOperator keeper(DeltaOperator operator) {
        keepers.add(operator);
        return operator;
    }

    /** Adds a node to the digest, without its inputs. */
    private void describe(RelNode node) {
        describe(node.getRelTypeName());
        node.explain(new RelWriterImpl(new PrintWriter(Writer.nullWriter())) {
            @Override
            protected void explain_(RelNode same, List<Pair<String, @Nullable Object>> items) {
                items.forEach(item -> describe(item.right instanceof RelNode ? item.left : item.toString()));
            }
        });
        Nodes.expressions(node).forEach(this::describeTypes);
    }

    private void describeTypes(RexNode term) {
        describe(term.getType().getFullTypeString());
        if (term instanceof RexCall call) {
            call.getOperands().forEach(this::describeTypes);
        }
    }

    private void describe(String part) {
        digest.putInt(part.length()).putString(part, UTF_8);
    }
}
