package dev.weft.cleaning.count;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Ordering;
import dev.weft.adapters.data.Rows;
import dev.weft.linkage.semantic.SemanticType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table that is read once and counted in Java, since each plan would cost more than all the counting. */
final class CountedInMemory implements Counting {
    private final CodedRows grid;
    private final List<String> keys = new ArrayList<>();
    private final List<Long> occurrences = new ArrayList<>();

    CountedInMemory(Rows rows, int width) {
        grid = new CodedRows(width);
        try (rows) {
            while (rows.next()) {
                keys.add((String) requireNonNull(rows.get(0)));
                occurrences.add((Long) requireNonNull(rows.get(1)));
                grid.add(rows);
            }
        }
    }

    @Override
    public Census census(int column, @Nullable SemanticType type) {
        int[] counts = grid.counts(column);
        List<Census.Value> values = IntStream.range(0, counts.length)
                .mapToObj(code -> new Census.Value(grid.texts(column).get(code), counts[code], counts[code]))
                .toList();
        return new Census(column, grid.rows(), Arrays.stream(counts).sum(), counts.length, values);
    }

    @Override
    public CodedRows sample() {
        return grid;
    }

    @Override
    public CodedRows repeating(Census column) {
        return grid;
    }

    @Override
    public Cases cases(List<Set<@Nullable String>> doubted, List<Pair> pairs) {
        List<Votes[]> votes = pairs.stream().map(this::votes).toList();
        PrimitiveIterator.OfInt rows = IntStream.range(0, grid.rows())
                .filter(row -> votes.stream().anyMatch(all -> all[row].isContested())
                        || IntStream.range(0, doubted.size())
                                .anyMatch(column -> doubted.get(column).contains(grid.text(row, column))))
                .iterator();
        return new Cases() {
            @Override
            public @Nullable Case next() {
                if (!rows.hasNext()) {
                    return null;
                }
                int row = rows.nextInt();
                List<@Nullable String> cells = new ArrayList<>();
                for (int column = 0; column < doubted.size(); column++) {
                    cells.add(grid.text(row, column));
                }
                return new Case(
                        keys.get(row),
                        occurrences.get(row),
                        cells,
                        votes.stream().map(all -> all[row]).toList());
            }

            @Override
            public void close() {}
        };
    }

    private Votes[] votes(Pair pair) {
        Votes[] votes = new Votes[grid.rows()];
        Arrays.fill(votes, Votes.unanimous(0, null));
        for (int[] group : grid.groups(pair.left())) {
            Multiset<String> values = HashMultiset.create();
            for (int row : group) {
                String value = grid.text(row, pair.right());
                if (value != null) {
                    values.add(value);
                }
            }
            List<String> leaders = Ordering.from(Comparator.<String>comparingInt(value -> -values.count(value))
                            .thenComparing(Comparator.naturalOrder()))
                    .leastOf(values.elementSet(), 2);
            String first = leaders.isEmpty() ? null : leaders.get(0);
            String second = leaders.size() < 2 ? null : leaders.get(1);
            Map<Integer, Votes> byOwn = new HashMap<>();
            for (int row : group) {
                votes[row] = byOwn.computeIfAbsent(
                        values.count(grid.text(row, pair.right())),
                        own -> new Votes(
                                group.length,
                                values.size(),
                                own,
                                first,
                                values.count(first),
                                second,
                                values.count(second)));
            }
        }
        return votes;
    }
}
