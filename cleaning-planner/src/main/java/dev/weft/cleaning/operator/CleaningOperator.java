package dev.weft.cleaning.operator;

import dev.weft.adapters.expression.Function;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A step of cleaning as a node of the plan. The planner tells it which rows and fields are wanted of it, and then has it
 * lowered, the outermost operator first. However it is moved, the answer is that of cleaning everything first.
 */
public abstract class CleaningOperator extends AbstractRelNode {
    /** The function of {@link #untraced}. */
    public static final String UNTRACED = "untraced";

    private final List<RelNode> inputs;

    protected CleaningOperator(RelOptCluster cluster, List<RelNode> inputs) {
        super(cluster, cluster.traitSet());
        this.inputs = new ArrayList<>(inputs);
    }

    /**
     * The operator, knowing that only rows which meet all these conditions are wanted. It may leave out any others, and
     * need not: the conditions are tested again above it.
     */
    public RelNode given(List<RexNode> conditions) {
        return this;
    }

    /** Whether it pays to hold rows back from it that a join above would drop. */
    public boolean isCostly() {
        return false;
    }

    /** The same rows as plain algebra, or as other operators. Only these fields need be right. It may run plans. */
    public abstract RelNode lower(ImmutableBitSet used, Planning planning);

    /**
     * The same rows, with the same field types, as a plan that lineage can follow to the source cells. It may have other
     * operators in it: one without inputs is a leaf, behind which lie no cells. It must run nothing. An operator that
     * returns itself and has inputs is a table to lineage, or cannot be traced.
     */
    public RelNode traceable() {
        return this;
    }

    /**
     * For an operator that merges rows: those of its rows that stem from a single one, as a projection of an anti join of
     * its input. What would come of a row if a cell were mended can be seen there without merging anything again.
     */
    public Optional<RelNode> unmerged() {
        return Optional.empty();
    }

    /** For a {@link #traceable} plan: the value, without the cells that it is computed from. */
    public static RexNode untraced(RexNode value) {
        return Function.call(UNTRACED, value.getType(), List.of(value));
    }

    /** The plan with every operator {@link #traceable}, in sub-queries too. */
    public static RelNode allTraceable(RelNode plan) {
        RelNode plain = plan instanceof CleaningOperator operator ? operator.traceable() : plan;
        if (!plain.equals(plan)) {
            return allTraceable(plain);
        }
        return SubQuery.replacePlans(
                Plans.replaceInputs(plan, CleaningOperator::allTraceable), CleaningOperator::allTraceable);
    }

    /** About how many rows it gives, from the estimates of other nodes. */
    public abstract double rows(ToDoubleFunction<RelNode> rowsOf);

    /** About how much work it is, where reading one row is 1. */
    public abstract double cost(ToDoubleFunction<RelNode> rowsOf);

    @Override
    public List<RelNode> getInputs() {
        return Collections.unmodifiableList(inputs);
    }

    @Override
    public void replaceInput(int at, RelNode input) {
        inputs.set(at, input);
        recomputeDigest();
    }

    /** Subclasses add all that tells them apart, since Calcite takes nodes with the same terms for one. */
    @Override
    public RelWriter explainTerms(RelWriter writer) {
        for (int at = 0; at < inputs.size(); at++) {
            writer.input("input" + at, inputs.get(at));
        }
        return writer;
    }
}
