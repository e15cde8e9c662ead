package dev.weft.cleaning.match;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.isAmong;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.operator.CleaningOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the blocks of the few rows that a query wants, so that only those blocks need be fetched.
 *
 * <pre>
 * Filter(left_id = 7)                   Match(BLOCK BY zip)
 *   Match(BLOCK BY zip)          =>       Filter(id = 7 OR zip IN ('10115'))
 *     Scan(customers)                       Scan(customers)
 * </pre>
 */
final class BlockLookup {
    private static final int MOST_ROWS = 1_000;

    private BlockLookup() {}

    /**
     * For each input, a condition that all rows meet which share a block with a wanted row. Empty if the wanted rows are
     * too many, or costly to read twice.
     *
     * @param blockings the keys of each kind of block
     */
    static Optional<List<RexNode>> around(
            Match match, int side, RexNode wanted, List<List<Key>> blockings, PlanRunner runner) {
        if (blockings.stream().anyMatch(List::isEmpty) || isCostly(match.input(side))) {
            return Optional.empty();
        }
        List<Key> keys = blockings.stream().flatMap(List::stream).distinct().toList();
        RelBuilder b = Plans.on(match.input(side)).filter(wanted);
        b.project(keys.stream().map(key -> key.of(side)).toList()).limit(0, MOST_ROWS + 1);
        List<List<@Nullable Object>> rows = runner.run(b.build()).toList();
        if (rows.size() > MOST_ROWS) {
            return Optional.empty();
        }
        List<RexNode> conditions = new ArrayList<>();
        for (int input = 0; input < match.inputs().size(); input++) {
            int of = input;
            List<RexNode> ways = new ArrayList<>(!match.links() || input == side ? List.of(wanted) : List.of());
            for (List<Key> blocking : blockings) {
                ways.add(call(
                        "and",
                        blocking.stream()
                                .map(key -> among(key.of(of), rows, keys.indexOf(key)))
                                .toList()));
            }
            conditions.add(RexUtil.composeDisjunction(Literals.REX, ways));
        }
        return Optional.of(conditions);
    }

    private static RexNode among(RexNode key, List<List<@Nullable Object>> rows, int column) {
        return isAmong(
                key,
                rows.stream()
                        .map(row -> row.get(column))
                        .filter(Objects::nonNull)
                        .distinct()
                        .map(value -> Literals.of(value, Types.of(key.getType())))
                        .toList());
    }

    private static boolean isCostly(RelNode plan) {
        return (plan instanceof CleaningOperator operator
                        && (operator.isCostly() || Keyed.table(plan).isEmpty()))
                || plan.getInputs().stream().anyMatch(BlockLookup::isCostly);
    }
}
