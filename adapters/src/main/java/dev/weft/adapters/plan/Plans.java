package dev.weft.adapters.plan;

import dev.weft.adapters.expression.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Sets Calcite up for building Weft's plans. */
public final class Plans {
    public static final RelBuilderFactory BUILDERS = (cluster, schema) -> new PlanBuilder(cluster);

    private static final class Metadata extends RelMetadataQuery {
        /** The default provider compiles its handlers at run time, which a short command would wait for. */
        Metadata() {
            super(new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE));
        }

        /** Calcite infers these by evaluating conditions itself, and it knows neither Weft's functions nor their meaning. */
        @Override
        public RelOptPredicateList getPulledUpPredicates(RelNode node) {
            return RelOptPredicateList.EMPTY;
        }
    }

    private Plans() {}

    /** A home for the plans of one thread. */
    public static RelOptCluster newCluster() {
        RelOptCluster cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), Literals.REX);
        cluster.setMetadataQuerySupplier(Metadata::new);
        return cluster;
    }

    public static RelBuilder builder(RelOptCluster cluster) {
        return BUILDERS.create(cluster, null);
    }

    /** A builder with the node on its stack. */
    public static RelBuilder on(RelNode node) {
        return builder(node.getCluster()).push(node);
    }

    /** All rows of one or more plans with the same fields, whose types stay just as they are. */
    public static RelNode unionAll(List<RelNode> inputs) {
        return inputs.size() == 1
                ? inputs.get(0)
                : typed(LogicalUnion.create(inputs, true), inputs.get(0).getRowType());
    }

    /** The rows with their first fields cast to these types, which hold the same values. */
    public static RelNode typed(RelNode rows, RelDataType type) {
        RelBuilder b = on(rows);
        List<RexNode> fields = new ArrayList<>(b.fields());
        for (RelDataTypeField field : type.getFieldList()) {
            RexNode value = fields.get(field.getIndex());
            if (!value.getType().equals(field.getType())) {
                fields.set(field.getIndex(), Literals.REX.makeAbstractCast(field.getType(), value, false));
            }
        }
        return b.project(fields).build();
    }

    /** A projection of just these columns. A builder would merge it with one below, or drop it. */
    public static Project project(RelNode input, List<? extends RexNode> columns) {
        return LogicalProject.create(input, List.of(), columns, (List<String>) null, Set.of());
    }

    /** The node over other inputs, or itself if they are its own. */
    public static RelNode withInputs(RelNode node, List<RelNode> inputs) {
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    /** The node with each of its inputs replaced, or itself if none changes. */
    public static RelNode replaceInputs(RelNode node, UnaryOperator<RelNode> replace) {
        return withInputs(node, node.getInputs().stream().map(replace).toList());
    }

    /** A call with no {@code DISTINCT}, filter or order. Its type may admit NULL if a group can be empty. */
    public static AggregateCall aggregateCall(
            SqlAggFunction function, List<Integer> arguments, RelNode input, boolean hasEmptyGroup) {
        return AggregateCall.create(
                function,
                false,
                false,
                false,
                List.of(),
                arguments,
                -1,
                null,
                RelCollations.EMPTY,
                hasEmptyGroup,
                input,
                null,
                null);
    }
}
