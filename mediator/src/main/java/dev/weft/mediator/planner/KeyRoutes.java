package dev.weft.mediator.planner;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;

/**
 * Finds where join keys can be sent ahead: a fragment needs only the rows whose key some other part of the plan has.
 *
 * <p>That holds both ways across an inner or semi join, and towards the side whose unmatched rows an outer or anti
 * join drops. It would be wrong below a limit or a window, where rows that never match still count.
 */
public final class KeyRoutes {
    private final Set<RelNode> stops;
    private final Set<Route> routes = new LinkedHashSet<>();

    /** The scan needs only rows in which {@code key} has one of the values of {@code from}. */
    public record Route(ExpressionOrigin from, RemoteScan to, RexNode key) {}

    private KeyRoutes(Set<RelNode> stops) {
        this.stops = stops;
    }

    /** The routes that start at one of the given nodes, or at what is cheaply made of them, as a corrected table is. */
    public static List<Route> find(RelNode plan, Set<RelNode> starts) {
        KeyRoutes finder = new KeyRoutes(starts);
        for (RelNode node : Nodes.all(plan)) {
            if (node instanceof Join join) {
                Terms.equalities(join).forEach(equality -> finder.across(join, equality));
            }
        }
        return List.copyOf(finder.routes);
    }

    private void across(Join join, Terms.Equality equality) {
        ExpressionOrigin left = new ExpressionOrigin(join.getLeft(), equality.left());
        ExpressionOrigin right = new ExpressionOrigin(join.getRight(), equality.right());
        JoinRelType type = join.getJoinType();
        if (type != JoinRelType.RIGHT && type != JoinRelType.FULL) {
            connect(left, right);
        }
        if (type == JoinRelType.INNER || type == JoinRelType.SEMI || type == JoinRelType.RIGHT) {
            connect(right, left);
        }
    }

    private void connect(ExpressionOrigin giver, ExpressionOrigin taker) {
        List<ExpressionOrigin> takers = takers(taker).toList();
        givers(giver)
                .forEach(from -> takers.forEach(to -> routes.add(new Route(from, (RemoteScan) to.node(), to.term()))));
    }

    private Stream<ExpressionOrigin> givers(ExpressionOrigin origin) {
        if (stops.contains(origin.node())) {
            return Stream.of(origin);
        }
        List<ExpressionOrigin> below = ExpressionOrigin.of(origin.node(), origin.term());
        return below.isEmpty() && isRepeatable(origin.node())
                ? Stream.of(origin)
                : below.stream().flatMap(this::givers);
    }

    /** Whether the engine can work the node out once more, cheaply and with the same rows, once it holds the stops. */
    private boolean isRepeatable(RelNode node) {
        boolean isCheap = node instanceof Union
                || node instanceof Project
                || node instanceof Filter
                || (node instanceof Join
                        && Nodes.leaves(node.getInput(1)).stream().noneMatch(RemoteScan.class::isInstance));
        return stops.contains(node)
                || (isCheap
                        && Nodes.expressions(node).stream()
                                .allMatch(term -> Terms.isPlain(term) && !Terms.hasParameters(term))
                        && node.getInputs().stream().allMatch(this::isRepeatable));
    }

    private static Stream<ExpressionOrigin> takers(ExpressionOrigin origin) {
        RelNode node = origin.node();
        if (node instanceof RemoteScan) {
            return Terms.fields(origin.term()).isEmpty() ? Stream.of() : Stream.of(origin);
        }
        if (node instanceof Union) {
            return node.getInputs().stream().flatMap(input -> takers(new ExpressionOrigin(input, origin.term())));
        }
        return passable(origin).stream().flatMap(KeyRoutes::takers);
    }

    /** The origins one step down in which rows can be dropped for their key. */
    static List<ExpressionOrigin> passable(ExpressionOrigin origin) {
        RelNode node = origin.node();
        if ((node instanceof Sort sort && (sort.fetch != null || sort.offset != null))
                || (node instanceof Project project && project.containsOver())) {
            return List.of();
        }
        if (node instanceof Join join && join.getJoinType().isOuterJoin()) {
            boolean left = Terms.isWithin(origin.term(), 0, Nodes.width(join.getLeft()));
            if (left
                    ? join.getJoinType().generatesNullsOnLeft()
                    : join.getJoinType().generatesNullsOnRight()) {
                return List.of();
            }
        }
        return ExpressionOrigin.of(node, origin.term());
    }
}
