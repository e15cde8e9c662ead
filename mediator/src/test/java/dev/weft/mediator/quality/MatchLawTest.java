package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.Lake;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever goes beneath a match, the answer is that of the naive plan and of a plain computation. */
class MatchLawTest {
    private static final List<String> PASSES =
            List.of("BLOCK BY x", "BLOCK BY y", "BLOCK BY (x, y)", "SORT BY y WINDOW 3", "SORT BY x WINDOW 2");

    private record Row(
            int side, int id, @Nullable Integer x, @Nullable Integer y, int v) {}

    private record Link(Row left, Row right) {
        int score() {
            return 10 - Math.abs(left.v() - right.v());
        }
    }

    @Test
    void anyPlanGivesTheSameAnswer(@TempDir Path folder) {
        try (Lake lake = new Lake(folder)) {
            for (int seed = 0; seed < Integer.getInteger("rounds", 12); seed++) {
                check(lake, new Random(seed * 7919L), seed % 2 == 1, seed % 3 == 2);
            }
        }
    }

    private static void check(Lake lake, Random random, boolean links, boolean oneToOne) {
        List<Row> rows = new ArrayList<>(write(lake, 0, random));
        if (links) {
            rows.addAll(write(lake, 1, random));
        }
        List<String> passes = random.ints(random.nextInt(3), 0, PASSES.size())
                .mapToObj(PASSES::get)
                .toList();
        String left = random.nextBoolean() ? "lake.t0 KEY (id)" : "(SELECT * FROM lake.t0) KEY (id)";
        String statement = "CREATE OR REPLACE MATCH m ON " + left + (links ? ", lake.t1 KEY (id)" : "")
                + " SIMILARITY 10 - abs(a.v - b.v) THRESHOLD 8 " + String.join(" ", passes)
                + (oneToOne ? " CLUSTER BY STABLE MATCHING" : "");
        lake.sql(statement);

        List<Link> pairs = pairs(rows, passes, links, oneToOne);
        assertThat(lake.sql("SELECT left_id || '-' || right_id FROM m").stream().map(row -> row.get(0)))
                .as(statement)
                .containsExactlyInAnyOrderElementsOf(pairs.stream()
                        .map(pair -> pair.left().id() + "-" + pair.right().id())
                        .toList());
        assertThat(lake.sql("SELECT cluster_id::text FROM m.clusters ORDER BY side, row_id").stream()
                        .map(row -> row.get(0)))
                .as(statement)
                .containsExactlyElementsOf(roots(rows, pairs).stream()
                        .map(root -> (links ? root.side() == 0 ? "left:" : "right:" : "") + root.id())
                        .toList());

        List<String> sides = List.of("left_", "right_");
        String ofCluster = links
                ? condition(random, sides)
                : condition(random, List.of("")).replace("id", random.nextBoolean() ? "cluster_id" : "row_id");
        for (String query : List.of(
                "SELECT * FROM m.pairs WHERE " + condition(random, sides) + " ORDER BY 1, 2",
                "SELECT * FROM m.clusters WHERE " + ofCluster + " ORDER BY side, row_id")) {
            assertThat(lake.sql(query))
                    .as(statement + "; " + query)
                    .isEqualTo(lake.sql(query, SqlOptions.DEFAULT.withPushdown(false)));
        }
    }

    private static String condition(Random random, List<String> prefixes) {
        List<String> tests = List.of("x = 1", "y <> 0", "x IS NULL", "v < 9", "id IN (2, 5, 11)", "y = 2");
        return IntStream.rangeClosed(0, random.nextInt(2))
                .mapToObj(at -> prefixes.get(random.nextInt(prefixes.size())) + tests.get(random.nextInt(tests.size())))
                .collect(Collectors.joining(random.nextInt(4) == 0 ? " OR " : " AND "));
    }

    private static List<Row> write(Lake lake, int side, Random random) {
        List<Row> rows = IntStream.rangeClosed(1, 24)
                .mapToObj(id -> new Row(side, id, key(random), key(random), random.nextInt(25)))
                .toList();
        lake.write("t" + side, "id,x,y,v", rows.size(), line -> {
            Row row = rows.get(rows.size() - line);
            return row.id() + "," + Objects.toString(row.x(), "") + "," + Objects.toString(row.y(), "") + "," + row.v();
        });
        return rows;
    }

    private static @Nullable Integer key(Random random) {
        return random.nextInt(6) == 0 ? null : random.nextInt(3);
    }

    private static List<Link> pairs(List<Row> rows, List<String> passes, boolean links, boolean oneToOne) {
        List<Link> pairs = new ArrayList<>();
        for (Row left : rows) {
            for (Row right : rows) {
                Link pair = new Link(left, right);
                if ((links ? left.side() < right.side() : left.id() < right.id())
                        && pair.score() >= 8
                        && (passes.isEmpty() || passes.stream().anyMatch(pass -> offers(pass, pair, rows)))) {
                    pairs.add(pair);
                }
            }
        }
        if (oneToOne) {
            pairs.sort(Comparator.comparingInt(Link::score).reversed());
            Set<Row> taken = new HashSet<>();
            pairs.removeIf(pair -> taken.contains(pair.left())
                    || taken.contains(pair.right())
                    || !Collections.addAll(taken, pair.left(), pair.right()));
        }
        return pairs;
    }

    private static boolean offers(String pass, Link pair, List<Row> rows) {
        if (pass.startsWith("BLOCK")) {
            return (!pass.contains("x")
                            || (pair.left().x() != null
                                    && pair.left().x().equals(pair.right().x())))
                    && (!pass.contains("y")
                            || (pair.left().y() != null
                                    && pair.left().y().equals(pair.right().y())));
        }
        Function<Row, Integer> key = pass.contains("x") ? Row::x : Row::y;
        List<Row> order = rows.stream()
                .filter(row -> key.apply(row) != null)
                .sorted(Comparator.comparing(key))
                .toList();
        return order.contains(pair.left())
                && order.contains(pair.right())
                && Math.abs(order.indexOf(pair.left()) - order.indexOf(pair.right()))
                        < Integer.parseInt(pass.substring(pass.length() - 1));
    }

    /** For each row, the first one of its cluster. */
    private static List<Row> roots(List<Row> rows, List<Link> pairs) {
        List<Row> roots = new ArrayList<>(rows);
        for (Link pair : pairs) {
            int left = rows.indexOf(roots.get(rows.indexOf(pair.left())));
            int right = rows.indexOf(roots.get(rows.indexOf(pair.right())));
            Collections.replaceAll(roots, rows.get(Math.max(left, right)), rows.get(Math.min(left, right)));
        }
        return roots;
    }
}
