package dev.weft.adapters.plan;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds the joins on a range and no key. The local engine sorts for those, where a store may try every pair of rows. */
public final class RangeJoins {
    private static final Set<SqlKind> KEYS = Set.of(SqlKind.EQUALS, SqlKind.IS_NOT_DISTINCT_FROM);
    private static final Set<SqlKind> BOUNDS =
            Set.of(SqlKind.LESS_THAN, SqlKind.LESS_THAN_OR_EQUAL, SqlKind.GREATER_THAN, SqlKind.GREATER_THAN_OR_EQUAL);

    private RangeJoins() {}

    /** Whether the plan has one between two large inputs. */
    public static boolean occurIn(RelNode plan, Predicate<RelNode> isLarge) {
        return (plan instanceof Join join && ends(join, join.getCondition()).size() > 1 && lacksKey(join, isLarge))
                || plan.getInputs().stream().anyMatch(input -> occurIn(input, isLarge));
    }

    /** The parts of a condition that bound one input by the other. One alone leaves about half of all pairs. */
    public static List<RexNode> ends(Join join, RexNode condition) {
        return across(join, condition, BOUNDS);
    }

    /** A join below counts too: in {@code FROM a, b, c}, the key of {@code c} may be for {@code b}, and its range for {@code a}. */
    private static boolean lacksKey(RelNode node, Predicate<RelNode> isLarge) {
        if (node instanceof Join join
                && across(join, join.getCondition(), KEYS).isEmpty()
                && join.getInputs().stream().allMatch(input -> !isOneRow(input) && isLarge.test(input))) {
            return true;
        }
        return (node instanceof Join || node instanceof Project)
                && node.getInputs().stream().anyMatch(input -> lacksKey(input, isLarge));
    }

    private static boolean isOneRow(RelNode node) {
        return node instanceof Aggregate aggregate
                ? aggregate.getGroupSet().isEmpty()
                : node instanceof Project project && isOneRow(project.getInput());
    }

    /** The comparisons that have one input on each side. */
    private static List<RexNode> across(Join join, RexNode condition, Set<SqlKind> kinds) {
        ImmutableBitSet left = ImmutableBitSet.range(join.getLeft().getRowType().getFieldCount());
        return RelOptUtil.conjunctions(condition).stream()
                .filter(part -> part.isA(kinds))
                .filter(part -> {
                    List<ImmutableBitSet> sides = ((RexCall) part)
                            .getOperands().stream()
                                    .map(RelOptUtil.InputFinder::bits)
                                    .filter(fields -> !fields.isEmpty())
                                    .toList();
                    return sides.stream().anyMatch(left::contains)
                            && !sides.stream().allMatch(left::intersects);
                })
                .toList();
    }
}
