package dev.weft.mediator;

import dev.weft.adapters.data.ColumnName;
import java.util.List;

/**
 * The best ways to join some columns, and what checks by a person would make of each.
 *
 * @param budgets rising from 0, at which the workspace's weights rank. At any other, the cleanliness that it buys does.
 * @param ways best first, at a budget of 0
 * @param hasMore whether the limit left ways out
 */
public record JoinWays(
        List<ColumnName> columns, List<Long> budgets, List<Way> ways, boolean hasMore, List<String> notes) {
    /**
     * One way, with the figures of {@link Weft#paths}.
     *
     * @param joins join {@code i} joins table {@code i + 1} to an earlier one
     * @param recovers whether a misspelt reference is joined to its nearest key
     * @param cost that of checking every doubted cell
     * @param cleanliness at each of the budgets
     * @param ranks among these ways at each of the budgets, from 1
     */
    public record Way(
            List<LinkedTable> tables,
            List<TableLink> joins,
            boolean recovers,
            long rows,
            long rowsLost,
            double cost,
            String basis,
            String why,
            String sql,
            List<Double> cleanliness,
            List<Integer> ranks) {}
}
