package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.whole;

import com.google.common.collect.Lists;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.fuse.Fused.Part;
import dev.weft.cleaning.fuse.Fusion.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Writes a part of a fusion as plain algebra. Most rows are alone in their cluster, and go round the windows:
 *
 * <pre>
 * Union
 *   Clusters(SemiJoin(members, clusters of several rows))
 *   Project(AntiJoin(members, clusters of several rows))
 * </pre>
 *
 * @param resolved the columns whose fused values are needed. The others are NULL.
 */
record FusionLowering(Fusion fusion, Part part, ImmutableBitSet resolved, RelDataType rowType) {
    /** A window carries all fields of its rows, so the work of one pass grows with the square of its columns. */
    private static final int COLUMNS_AT_ONCE = 6;

    /** Every row goes through the windows, in a plan that lineage can follow. */
    RelNode whole(RelNode members) {
        return isEmpty()
                ? LogicalValues.createEmpty(members.getCluster(), rowType)
                : shaped(pass(ClusterWindows.traced(fusion, members), resolved), !hasColumns());
    }

    /**
     * Only the rows that have a duplicate go through the windows, a few columns at a time.
     *
     * @param ofSome conditions that some member of a cluster must meet
     * @param hold makes rows cheap to read again
     */
    RelNode split(RelNode members, List<RexNode> ofSome, UnaryOperator<RelNode> hold) {
        if (isEmpty()) {
            return whole(members);
        }
        RelNode several = joined(members, JoinRelType.SEMI, shared(members, ofSome));
        RelNode fused = resolved.cardinality() <= COLUMNS_AT_ONCE || part == Part.MEMBERS
                ? pass(ClusterWindows.of(fusion, several), resolved)
                : inPasses(hold.apply(several));
        if (!hasColumns()) {
            return shaped(fused, true);
        }
        return shaped(
                Plans.on(shaped(fused, false))
                        .push(passed(members, ofSome))
                        .union(true)
                        .build(),
                true);
    }

    /** The rows that are alone in their cluster, of a part that has any. */
    Optional<RelNode> unmerged(RelNode members) {
        return hasColumns() ? Optional.of(passed(members, List.of())) : Optional.empty();
    }

    private boolean hasColumns() {
        return part == Part.ROWS || part == Part.MEMBERS;
    }

    private boolean isEmpty() {
        return resolved.isEmpty() && !hasColumns();
    }

    private RelNode pass(ClusterWindows clusters, ImmutableBitSet columns) {
        return switch (part) {
            case ROWS -> clusters.rows(columns);
            case MEMBERS -> clusters.members(columns);
            case CONFLICTS -> clusters.conflicts(columns);
            case VOTES -> clusters.votes(columns);
        };
    }

    private RelNode inPasses(RelNode members) {
        List<RelNode> passes = new ArrayList<>();
        for (List<Integer> columns : Lists.partition(resolved.asList(), COLUMNS_AT_ONCE)) {
            passes.add(pass(ClusterWindows.of(fusion, members), ImmutableBitSet.of(columns)));
        }
        return hasColumns()
                ? sideBySide(passes)
                : Plans.builder(members.getCluster())
                        .pushAll(passes)
                        .union(true, passes.size())
                        .build();
    }

    /** Joins plans of an id, some columns and the cluster into one of that shape. */
    private static RelNode sideBySide(List<RelNode> passes) {
        if (passes.size() == 1) {
            return passes.get(0);
        }
        int half = passes.size() / 2;
        RelBuilder b = Plans.on(sideBySide(passes.subList(0, half)));
        int width = b.fields().size();
        b.push(sideBySide(passes.subList(half, passes.size())));
        b.join(
                JoinRelType.LEFT,
                call("=", b.field(2, 0, width - 1), b.field(2, 1, b.fields().size() - 1)));
        List<RexNode> fields = new ArrayList<>(b.fields());
        fields.subList(width - 1, width + 1).clear();
        return b.project(fields).build();
    }

    private RelNode passed(RelNode members, List<RexNode> conditions) {
        RelNode alone =
                joined(Plans.on(members).filter(conditions).build(), JoinRelType.ANTI, shared(members, List.of()));
        RelBuilder b = Plans.on(alone);
        List<RexNode> terms = new ArrayList<>(List.of(b.field(fusion.field(Mark.NAME))));
        if (part == Part.MEMBERS) {
            terms.add(b.field(fusion.field(Mark.SOURCE)));
            terms.add(b.field(fusion.field(Mark.ROW)));
            terms.addAll(b.fields().subList(0, fusion.width()));
        }
        Sheet sheet = new Sheet(alone, false);
        resolved.forEach(at -> terms.add(FusedCell.alone(sheet, fusion.columns().get(at), b.field(at))));
        return shaped(b.project(terms).build(), false);
    }

    /** The clusters of several rows. */
    private RelNode shared(RelNode members, List<RexNode> ofSome) {
        RelBuilder b = Plans.on(members);
        RexNode cluster = b.field(fusion.field(Mark.CLUSTER));
        List<RelBuilder.AggCall> calls = new ArrayList<>(List.of(b.countStar("rows")));
        ofSome.forEach(condition -> calls.add(b.aggregateCall(Aggregates.named("bool_or"), condition)));
        b.filter(call("is not null", cluster)).aggregate(b.groupKey(cluster), calls);
        List<RexNode> kept = new ArrayList<>(b.fields().subList(2, b.fields().size()));
        kept.add(call(">", b.field(1), FusionFormulas.ONE));
        return b.filter(kept).project(b.field(0)).build();
    }

    private RelNode joined(RelNode members, JoinRelType type, RelNode clusters) {
        RelBuilder b = Plans.on(members).push(clusters);
        return b.join(type, call("=", b.field(2, 0, fusion.field(Mark.CLUSTER)), b.field(2, 1, 0)))
                .build();
    }

    /** @param isWhole whether the plan has all fields, or else only the resolved ones of the fused columns */
    private RelNode shaped(RelNode plan, boolean isWhole) {
        int first = rowType.getFieldCount() - fusion.width();
        List<RexNode> given = Plans.on(plan).fields();
        List<RexNode> terms = new ArrayList<>();
        int next = 0;
        for (var field : rowType.getFieldList()) {
            boolean isGiven = isWhole || field.getIndex() < first || resolved.get(field.getIndex() - first);
            RexNode term = isGiven ? given.get(next++) : Literals.REX.makeNullLiteral(field.getType());
            terms.add(FusionFormulas.converted(term, field.getType()));
        }
        return LogicalProject.create(plan, List.of(), terms, rowType, Set.of());
    }
}
