package dev.weft.cleaning.detect;

import dev.weft.cleaning.count.CodedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Slips fall on rows at random. An odd or missing value whose rows have something else in common is sooner a habit of
 * theirs: the addresses of one country have no postcode, and the newest orders no date of shipping.
 */
public final class Habits {
    private static final int FEWEST_ROWS = 4;
    private static final double LEAST_SHARE = 0.5;

    private Habits() {}

    /** Lowers the doubt of each value that is a habit. */
    public static void excuse(CodedRows grid, List<ColumnDoubts> columns) {
        Map<Integer, int[]> sizes = new HashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            ColumnDoubts doubts = columns.get(column);
            Map<@Nullable String, List<Integer>> rows = new HashMap<>();
            for (int row = 0; row < grid.rows() && !doubts.doubted().isEmpty(); row++) {
                if (doubts.doubted().contains(grid.text(row, column))) {
                    rows.computeIfAbsent(grid.text(row, column), unused -> new ArrayList<>())
                            .add(row);
                }
            }
            int own = column;
            rows.forEach((value, holding) -> {
                if (holding.size() >= FEWEST_ROWS
                        && IntStream.range(0, columns.size())
                                .anyMatch(other -> other != own
                                        && gathers(grid, other, holding, sizes.computeIfAbsent(other, grid::counts)))) {
                    doubts.excuse(value);
                }
            });
        }
    }

    /** Whether those that share the other column's value with one of these rows are mostly among them too. */
    private static boolean gathers(CodedRows grid, int other, List<Integer> rows, int[] sizes) {
        Map<Integer, Integer> groups = new HashMap<>();
        rows.forEach(row -> groups.merge(grid.code(row, other), 1, Integer::sum));
        double within = 0;
        double all = 0;
        for (Map.Entry<Integer, Integer> group : groups.entrySet()) {
            int size = group.getKey() == CodedRows.NULL
                    ? grid.rows() - Arrays.stream(sizes).sum()
                    : sizes[group.getKey()];
            within += group.getValue() * (group.getValue() - 1.0);
            all += group.getValue() * (size - 1.0);
        }
        return within >= 2 * rows.size() && within >= LEAST_SHARE * all && 4 * rows.size() < grid.rows();
    }
}
