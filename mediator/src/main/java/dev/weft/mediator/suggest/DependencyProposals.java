package dev.weft.mediator.suggest;

import static dev.weft.mediator.suggest.Proposals.FEWEST_VALUES;
import static dev.weft.mediator.suggest.Proposals.NEARLY_ALL;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.tools.RelBuilder;

/**
 * Proposes that one column follows from another. Each column gets one left side, the one with the fewest values, since a
 * finer one would only repeat it: a state follows from the city, and so from the postcode too.
 */
final class DependencyProposals {
    private static final int MOST_ROWS = 50_000;
    private static final int MOST_COLUMNS = 60;

    /** A dependency must explain this much of what guessing the commonest value gets wrong. */
    private static final double LEAST_GAIN = 0.8;

    private DependencyProposals() {}

    static List<ProposedRule> of(TableEvidence table) {
        List<ColumnProfile> columns = table.profile().columns().stream()
                .filter(column -> column.role() != Role.UNKNOWN
                        && column.distinct() > 1
                        && 3 * column.distinct() <= 2 * column.values())
                .sorted(Comparator.comparingLong(ColumnProfile::distinct))
                .limit(MOST_COLUMNS)
                .toList();
        if (columns.size() < 2) {
            return List.of();
        }
        int[][] codes = codes(table, columns);
        List<ProposedRule> found = new ArrayList<>();
        Map<Integer, Integer> leftOf = new HashMap<>();
        // Of two columns that decide each other, the one with more values has the misspellings, and is to be mended.
        for (int right = columns.size() - 1; right >= 0; right--) {
            for (int left = 0; left < columns.size() && !leftOf.containsKey(right); left++) {
                if (canGroup(columns.get(left))
                        && !follows(left, right, leftOf)
                        && decides(codes[left], codes[right])) {
                    leftOf.put(right, left);
                    found.add(ProposedRule.dependency(
                            columns.get(left).name(), List.of(columns.get(right).name())));
                }
            }
        }
        return found;
    }

    /** Equal measurements are a coincidence. */
    private static boolean canGroup(ColumnProfile column) {
        return column.valueType().isInteger() || !column.valueType().isNumber();
    }

    private static boolean follows(int column, int from, Map<Integer, Integer> leftOf) {
        return column == from || (leftOf.containsKey(column) && follows(leftOf.get(column), from, leftOf));
    }

    /** A number for each cell, by column: the same for equal values, and 0 for NULL. */
    private static int[][] codes(TableEvidence table, List<ColumnProfile> columns) {
        RelBuilder b = table.rows();
        b.project(columns.stream()
                .map(column -> Expressions.cast(b.field(column.name()), DataType.TEXT))
                .toList());
        int[][] codes = new int[columns.size()]
                [(int) Math.min(MOST_ROWS, table.profile().rows())];
        List<Map<Object, Integer>> known = columns.stream()
                .<Map<Object, Integer>>map(any -> new HashMap<>())
                .toList();
        try (Rows rows = table.runner().run(b.limit(0, MOST_ROWS).build())) {
            for (int row = 0; row < codes[0].length && rows.next(); row++) {
                for (int column = 0; column < codes.length; column++) {
                    Object value = rows.get(column);
                    Map<Object, Integer> seen = known.get(column);
                    codes[column][row] = value == null ? 0 : seen.computeIfAbsent(value, any -> seen.size() + 1);
                }
            }
        }
        return codes;
    }

    /** Whether nearly all rows have their group's commonest value. One row of each group has by definition. */
    private static boolean decides(int[] left, int[] right) {
        long[] pairs = IntStream.range(0, left.length)
                .filter(row -> left[row] != 0 && right[row] != 0)
                .mapToLong(row -> (long) left[row] << Integer.SIZE | right[row])
                .sorted()
                .toArray();
        int[] commonest = new int[left.length + 1];
        int[] overall = new int[left.length + 1];
        for (int at = 0, run = 0; at < pairs.length; at++) {
            run = at > 0 && pairs[at] == pairs[at - 1] ? run + 1 : 1;
            int group = (int) (pairs[at] >> Integer.SIZE);
            commonest[group] = Math.max(commonest[group], run);
            overall[(int) pairs[at]]++;
        }
        double repeats =
                pairs.length - Arrays.stream(commonest).filter(rows -> rows > 0).count();
        double dissent = (pairs.length - Arrays.stream(commonest).sum()) / repeats;
        double byChance = 1 - (double) Arrays.stream(overall).max().orElseThrow() / pairs.length;
        return repeats >= FEWEST_VALUES
                && byChance * repeats >= FEWEST_VALUES / 2.0
                && dissent <= 1 - NEARLY_ALL
                && dissent <= (1 - LEAST_GAIN) * byChance;
    }
}
