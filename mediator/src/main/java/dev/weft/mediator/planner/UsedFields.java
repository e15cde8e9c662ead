package dev.weft.mediator.planner;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds the fields that a plan uses, so that only those are moved. */
final class UsedFields {
    private UsedFields() {}

    static ImmutableBitSet all(RelNode node) {
        return ImmutableBitSet.range(Nodes.width(node));
    }

    /** What a node reads of one input, if these of its own fields are used. */
    static ImmutableBitSet ofInput(RelNode node, int input, ImmutableBitSet used) {
        ImmutableBitSet read = RelOptUtil.InputFinder.bits(Nodes.expressions(node), null);
        if (node instanceof Project) {
            return read;
        } else if (node instanceof Aggregate aggregate) {
            return ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate));
        } else if (node instanceof Filter || node instanceof Join) {
            int start = input == 0 ? 0 : Nodes.width(node.getInput(0));
            return used.union(read)
                    .get(start, start + Nodes.width(node.getInput(input)))
                    .shift(-start);
        }
        return all(node.getInput(input));
    }

    /** The node with only these fields. */
    static RelNode narrow(RelNode node, ImmutableBitSet needed) {
        RelBuilder builder = Plans.on(node);
        return builder.project(builder.fields(atLeastOne(node, needed).asList()))
                .build();
    }

    /** Rows that were {@link #narrow}ed, with the original's fields again. The others are NULL. */
    static RelNode widen(RelNode narrow, RelNode original, ImmutableBitSet needed) {
        return padded(narrow, original, atLeastOne(original, needed));
    }

    /** The same for rows that have just these fields of the original. */
    static RelNode padded(RelNode narrow, RelNode original, ImmutableBitSet present) {
        if (present.equals(all(original))) {
            return narrow;
        }
        List<RexNode> fields = original.getRowType().getFieldList().stream()
                .map(field -> present.get(field.getIndex())
                        ? RexInputRef.of(present.indexOf(field.getIndex()), narrow.getRowType())
                        : Literals.REX.makeAbstractCast(
                                field.getType(), Literals.REX.makeNullLiteral(field.getType()), false))
                .map(RexNode.class::cast)
                .toList();
        return LogicalProject.create(
                narrow, List.of(), fields, original.getRowType().getFieldNames(), Set.of());
    }

    /** Rows need a column to be counted by. */
    private static ImmutableBitSet atLeastOne(RelNode node, ImmutableBitSet fields) {
        return fields.isEmpty() && Nodes.width(node) > 0 ? ImmutableBitSet.of(0) : fields;
    }
}
