package dev.weft.adapters.plan;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's builder, held to what keeps a plan's meaning. It merges a projection with the one below by writing that one's
 * terms wherever they are read, which is wrong for two kinds:
 *
 * <pre>
 * SELECT z = z FROM (SELECT random() AS z)                   would draw twice
 * SELECT (SELECT r FROM u) FROM (SELECT rank() OVER w AS r)  would rank the rows of u
 * </pre>
 */
final class PlanBuilder extends RelBuilder {
    /** Calcite's simplifier folds casts and arithmetic by its own rules, not PostgreSQL's, so it stays off. */
    private static final Config CONFIG = Config.DEFAULT
            .withSimplify(false)
            .withSimplifyValues(false)
            .withSimplifyLimit(false)
            .withAggregateUnique(true);

    private static final int NEVER_MERGE = -1;

    private final Config config;

    PlanBuilder(RelOptCluster cluster) {
        this(cluster, CONFIG);
    }

    private PlanBuilder(RelOptCluster cluster, Config config) {
        super(Contexts.of(config), cluster, null);
        this.config = config;
    }

    @Override
    public RelBuilder transform(UnaryOperator<Config> change) {
        return new PlanBuilder(cluster, change.apply(config));
    }

    @Override
    public RelBuilder project(
            Iterable<? extends RexNode> terms,
            Iterable<? extends @Nullable String> names,
            boolean force,
            Iterable<CorrelationId> variables) {
        if (!mayMerge(Streams.stream(terms).anyMatch(SubQuery::occursIn), peek())) {
            RelBuilder apart = super.transform(it -> it.withBloat(NEVER_MERGE));
            return push(
                    apart.push(build()).project(terms, names, force, variables).build());
        }
        return super.project(terms, names, force, variables);
    }

    /** Merging goes on down through all the projections in a row. */
    private static boolean mayMerge(boolean subQueryAbove, RelNode below) {
        if (!(below instanceof Project project)) {
            return true;
        }
        List<RexNode> terms = project.getProjects();
        return terms.stream().allMatch(RexUtil::isDeterministic)
                && !(subQueryAbove && project.containsOver())
                && mayMerge(subQueryAbove || terms.stream().anyMatch(SubQuery::occursIn), project.getInput());
    }
}
