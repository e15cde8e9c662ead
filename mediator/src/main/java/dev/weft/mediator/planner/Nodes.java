package dev.weft.mediator.planner;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.plan.SubQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Values;

/** Walks plans, sub-queries included. */
public final class Nodes {
    private Nodes() {}

    /** The leaves, once for each place where they stand. */
    public static List<RelNode> leaves(RelNode plan) {
        List<RelNode> leaves = new ArrayList<>();
        replaceLeaves(plan, leaf -> {
            leaves.add(leaf);
            return leaf;
        });
        return leaves;
    }

    public static RelNode replaceLeaves(RelNode node, UnaryOperator<RelNode> replace) {
        return node.getInputs().isEmpty()
                ? replace.apply(node)
                : replaceBelow(node, part -> replaceLeaves(part, replace));
    }

    /** The node with each of its inputs, and the plan of each of its sub-queries, replaced. */
    static RelNode replaceBelow(RelNode node, UnaryOperator<RelNode> replace) {
        return SubQuery.replacePlans(
                Plans.withInputs(node, node.getInputs().stream().map(replace).toList()), replace);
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
}
