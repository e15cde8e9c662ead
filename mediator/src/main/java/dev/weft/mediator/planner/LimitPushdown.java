package dev.weft.mediator.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/**
 * Has a store send only its first rows, where a limit stands above something that the store cannot do.
 *
 * <pre>
 * LIMIT 10 (a.x UNION ALL b.y)      LIMIT 10 ((LIMIT 10 a.x) UNION ALL (LIMIT 10 b.y))
 * </pre>
 *
 * <p>It passes projections, unions and the kept side of an outer join, with its sort keys. It would be wrong below a
 * filter or an inner join, which may drop those first rows.
 */
final class LimitPushdown {
    private LimitPushdown() {}

    static RelNode apply(RelNode plan) {
        return Nodes.bottomUp(
                plan,
                node -> node instanceof Sort sort && sort.fetch != null && !Nodes.isPushable(sort)
                        ? Plans.replaceInputs(sort, input -> limit(input, sort, keys(sort)))
                        : node,
                false);
    }

    private static List<RexNode> keys(Sort sort) {
        return sort.getCollation().getKeys().stream()
                .map(Nodes.fields(sort)::get)
                .toList();
    }

    private static RelNode limit(RelNode node, Sort sort, List<RexNode> keys) {
        if (Nodes.soleSource(node).isPresent()) {
            RelNode limited = firstRows(node, sort, keys);
            if (Nodes.isPushable(limited)) {
                return limited;
            }
        }
        if (node instanceof Project project && !project.containsOver()) {
            List<RexNode> below = keys.stream()
                    .map(key -> Terms.substitute(key, project.getProjects()))
                    .toList();
            return below.stream().allMatch(Terms::isPlain)
                    ? Plans.replaceInputs(node, input -> limit(input, sort, below))
                    : node;
        }
        if (node instanceof Union union && union.all) {
            return Plans.replaceInputs(
                    node,
                    input -> limit(
                            input,
                            sort,
                            keys.stream()
                                    .map(key -> Terms.substitute(key, Nodes.fields(input)))
                                    .toList()));
        }
        if (node instanceof Join join
                && join.getJoinType() == JoinRelType.LEFT
                && keys.stream().allMatch(key -> Terms.isWithin(key, 0, Nodes.width(join.getLeft())))) {
            return Plans.withInputs(join, List.of(limit(join.getLeft(), sort, keys), join.getRight()));
        }
        return node;
    }

    private static RelNode firstRows(RelNode node, Sort sort, List<RexNode> keys) {
        List<RexNode> projected = new ArrayList<>(Nodes.fields(node));
        List<RelFieldCollation> order = new ArrayList<>();
        for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
            RexNode term = keys.get(order.size());
            if (!projected.contains(term)) {
                projected.add(term);
            }
            order.add(key.withFieldIndex(projected.indexOf(term)));
        }
        long skipped =
                sort.offset == null ? 0 : RexLiteral.numberValue(sort.offset).longValue();
        long count = LongMath.saturatedAdd(
                skipped, RexLiteral.numberValue(requireNonNull(sort.fetch)).longValue());
        RelNode sorted = LogicalSort.create(
                Plans.project(node, projected), RelCollations.of(distinctKeys(order)), null, Literals.integer(count));
        return Nodes.projectLike(node, sorted, Nodes.fields(node));
    }

    /** Two keys may have become one field, and Calcite takes each field once. */
    private static List<RelFieldCollation> distinctKeys(List<RelFieldCollation> keys) {
        Map<Integer, RelFieldCollation> first = new LinkedHashMap<>();
        keys.forEach(key -> first.putIfAbsent(key.getFieldIndex(), key));
        return List.copyOf(first.values());
    }
}
