package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.Lake;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random rules give what plain Java gives when it cleans the whole table first, with and without pushdown. */
class RuleLawTest {
    private static final int ROWS = 60;
    private static final List<String> LISTED = List.of("käse", "käfer", "kasse", "tasse");
    private static final List<String> WORDS =
            List.of("käse", "käse", "käfer", "kasse", "tasse", "kase", "masse", "käser", "zzz", "");
    private static final List<String> COLUMNS = List.of("a", "b", "c");

    /** The row's number, and then its words. NULL is the empty text. */
    private final List<String[]> rows = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void holds(int seed, @TempDir Path root) {
        Random random = new Random(seed);
        for (int id = 1; id <= ROWS; id++) {
            rows.add(new String[] {Integer.toString(id), word(random), word(random), word(random)});
        }
        try (Lake lake = new Lake(root)) {
            lake.write("t", "id,a,b,c", ROWS, at -> String.join(",", rows.get(at - 1)));
            List<String> rules = new ArrayList<>();
            for (int at = 0; at < 5; at++) {
                rules.add(applyRandomRule(random));
                lake.sql("CREATE RULE r" + at + " ON lake.t " + rules.get(at));
            }
            int column = 1 + random.nextInt(3);
            String wanted = LISTED.get(random.nextInt(LISTED.size()));
            for (SqlOptions options : List.of(SqlOptions.DEFAULT, SqlOptions.DEFAULT.withPushdown(false))) {
                assertThat(read(lake, "TRUE", options)).as("%s", rules).isEqualTo(lines(row -> true));
                assertThat(read(lake, name(column) + " = '" + wanted + "'", options))
                        .as("%s", rules)
                        .isEqualTo(lines(row -> row[column].equals(wanted)));
            }
        }
    }

    private static List<String> read(Lake lake, String condition, SqlOptions options) {
        return lake.sql("SELECT * FROM lake.t WHERE " + condition + " ORDER BY id", options).stream()
                .map(row -> row.stream().map(cell -> Objects.toString(cell, "")).collect(Collectors.joining(",")))
                .toList();
    }

    private List<String> lines(Predicate<String[]> wanted) {
        return rows.stream().filter(wanted).map(row -> String.join(",", row)).toList();
    }

    private String applyRandomRule(Random random) {
        int one = 1 + random.nextInt(3);
        int other = 1 + (one + random.nextInt(2)) % 3;
        boolean removes = random.nextBoolean();
        return switch (random.nextInt(5)) {
            case 0, 1 -> {
                rows.removeIf(row -> !repairByNearest(row, one) && removes);
                yield "CHECK (" + name(one) + " IN ('" + String.join("', '", LISTED) + "')) REPAIR NEAREST(0.75), "
                        + (removes ? "REMOVE" : "IGNORE");
            }
            case 2, 3 -> {
                rows.stream()
                        .filter(row -> !row[one].isEmpty() && !row[other].isEmpty())
                        .collect(Collectors.groupingBy(row -> row[one]))
                        .values()
                        .forEach(group -> repairByMajority(group, other));
                yield "DEPENDS (" + name(one) + ") -> (" + name(other) + ") REPAIR MOST_FREQUENT";
            }
            default -> {
                Set<List<String>> seen = new HashSet<>();
                rows.removeIf(row ->
                        !row[one].isEmpty() && !row[other].isEmpty() && !seen.add(List.of(row[one], row[other])));
                yield "UNIQUE (" + name(one) + ", " + name(other) + ") REPAIR RETAIN(1), REMOVE";
            }
        };
    }

    /** Returns whether the row passes, is repaired, or is tied. */
    private static boolean repairByNearest(String[] row, int column) {
        String value = row[column];
        TreeMap<Double, List<String>> bySimilarity = new TreeMap<>(LISTED.stream()
                .collect(Collectors.groupingBy(listed -> 1
                        - LevenshteinDistance.getDefaultInstance().apply(value, listed)
                                / (double) Math.max(value.length(), listed.length()))));
        if (bySimilarity.lastKey() < 0.75) {
            return value.isEmpty();
        }
        if (bySimilarity.lastEntry().getValue().size() == 1) {
            row[column] = bySimilarity.lastEntry().getValue().get(0);
        }
        return true;
    }

    private static void repairByMajority(List<String[]> group, int column) {
        Map<String, Long> counts =
                group.stream().collect(Collectors.groupingBy(row -> row[column], Collectors.counting()));
        long most = Collections.max(counts.values());
        counts.values().removeIf(count -> count < most);
        if (counts.size() == 1) {
            group.forEach(row -> row[column] = counts.keySet().iterator().next());
        }
    }

    private static String word(Random random) {
        return WORDS.get(random.nextInt(WORDS.size()));
    }

    private static String name(int column) {
        return COLUMNS.get(column - 1);
    }
}
