package dev.weft.mediator.quality;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.Lake;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every plan gives the answer of fusing everything first, as plain Java works it out. */
class FusionLawTest {
    private static final List<String> WORDS = Arrays.asList("a", "b", "cc", "dd", "eee", null);

    private record Named<T>(String sql, T java) {}

    private static final List<Named<UnaryOperator<List<String>>>> STEPS = List.of(
            new Named<>("LONGEST", values -> best(values, String::length)),
            new Named<>("SHORTEST", values -> best(values, value -> -value.length())),
            new Named<>("MOST_FREQUENT", values -> best(values, value -> Collections.frequency(values, value))),
            new Named<>("VOTE", values -> best(values, value -> Collections.frequency(values, value))),
            new Named<>("VOTE(false)", values -> best(values, value -> Collections.frequency(values, value))),
            new Named<>("MEDIAN", FusionLawTest::medians));
    private static final List<Named<UnaryOperator<List<String>>>> ENDS = List.of(
            new Named<>("WITHOUT_NULL", values -> values),
            new Named<>("MAX", values -> List.of(Collections.max(values))),
            new Named<>("LAST", values -> List.of(values.get(values.size() - 1))));

    /** On a row of id, k, x and y. */
    private static final List<Named<Predicate<List<String>>>> CONDITIONS = List.of(
            new Named<>("true", row -> true),
            new Named<>("k = 'k7'", row -> "k7".equals(row.get(1))),
            new Named<>("k IS NULL", row -> row.get(1) == null),
            new Named<>("x = 'cc'", row -> "cc".equals(row.get(2))),
            new Named<>("x IS NULL", row -> row.get(2) == null),
            new Named<>("x = 'a' AND y = 'eee'", row -> "a".equals(row.get(2)) && "eee".equals(row.get(3))),
            new Named<>("x = y", row -> row.get(2) != null && row.get(2).equals(row.get(3))),
            new Named<>("(k = 'k3' OR y = 'b')", row -> "k3".equals(row.get(1)) || "b".equals(row.get(3))));

    private static List<String> best(List<String> values, ToIntFunction<String> score) {
        int most = values.stream().mapToInt(score).max().orElseThrow();
        return values.stream().filter(value -> score.applyAsInt(value) == most).toList();
    }

    private static List<String> medians(List<String> values) {
        List<String> sorted = values.stream().sorted().toList();
        return values.stream()
                .filter(sorted.subList((sorted.size() - 1) / 2, sorted.size() / 2 + 1)::contains)
                .toList();
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Named<UnaryOperator<List<String>>> cascade(Random random) {
        var steps = List.of(any(STEPS, random), any(STEPS, random), any(ENDS, random));
        return new Named<>(String.join(", ", steps.stream().map(Named::sql).toList()), values -> {
            List<String> left = values;
            for (var step : steps) {
                left = step.java().apply(left);
            }
            return left;
        });
    }

    private static String cell(List<List<String>> cluster, int column, UnaryOperator<List<String>> cascade) {
        List<String> values = cluster.stream()
                .map(row -> row.get(column))
                .filter(Objects::nonNull)
                .toList();
        return values.isEmpty() ? null : cascade.apply(values).get(0);
    }

    @Test
    void anyPlanGivesTheAnswerOfFusingEverythingFirst(@TempDir Path root) {
        Random random = new Random(7);
        List<List<String>> table = IntStream.rangeClosed(1, 1_500)
                .mapToObj(id -> Arrays.asList(
                        String.valueOf(id),
                        random.nextInt(10) == 0 ? null : "k" + random.nextInt(600),
                        any(WORDS, random),
                        any(WORDS, random)))
                .toList();
        Map<String, List<List<String>>> clusters =
                table.stream().collect(groupingBy(row -> Objects.requireNonNullElse(row.get(1), row.get(0))));
        try (Lake lake = new Lake(root)) {
            lake.write(
                    "t",
                    "id,k,x,y",
                    table.size(),
                    line -> String.join(",", table.get(line - 1)).replace("null", ""));
            for (int round = 0; round < 4; round++) {
                var x = cascade(random);
                var y = cascade(random);
                String fusion = "CREATE OR REPLACE FUSION f ON lake.t KEY (id) "
                        + (round % 3 == 2 ? "SIMILARITY 1 THRESHOLD 1 BLOCK BY (k)" : "BY (k)") + " RESOLVE x USING "
                        + x.sql() + " RESOLVE y USING " + y.sql();
                lake.sql(fusion);
                List<List<String>> fused = clusters.values().stream()
                        .map(rows -> Arrays.asList(
                                rows.get(0).get(0),
                                rows.get(0).get(1),
                                cell(rows, 2, x.java()),
                                cell(rows, 3, y.java())))
                        .toList();
                for (var condition : CONDITIONS) {
                    List<String> expected = fused.stream()
                            .filter(condition.java())
                            .map(row -> row.get(0) + " " + row.get(2))
                            .sorted()
                            .toList();
                    String query = "SELECT fused_id, x FROM f WHERE " + condition.sql();
                    assertThat(rows(lake, query, true))
                            .as(fusion + "; " + query)
                            .isEqualTo(expected);
                    if (CONDITIONS.indexOf(condition) == round) {
                        assertThat(rows(lake, query, false))
                                .as(fusion + "; " + query)
                                .isEqualTo(expected);
                        assertThat(rows(lake, query + " AND cleanliness(x) >= 0", true))
                                .as(fusion)
                                .isEqualTo(expected);
                    }
                }
            }
        }
    }

    private static List<String> rows(Lake lake, String query, boolean pushdown) {
        return lake.sql(query, SqlOptions.DEFAULT.withPushdown(pushdown)).stream()
                .map(row -> row.get(0) + " " + row.get(1))
                .sorted()
                .toList();
    }
}
