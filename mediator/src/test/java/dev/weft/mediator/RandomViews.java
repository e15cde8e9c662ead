package dev.weft.mediator;

import java.util.List;
import java.util.Random;

/** Writes queries of the shapes that are refreshed by their changes. Every relation has the columns k, g, n, d and x. */
final class RandomViews {
    private final Random random;
    private final List<String> tables;

    RandomViews(Random random, List<String> tables) {
        this.random = random;
        this.tables = tables;
    }

    String query(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(9)) {
            case 0 ->
                "SELECT k, " + any("g", "upper(g) AS g") + ", " + any("n", "n % 3 AS n") + ", d, x FROM "
                        + relation(depth) + " t" + where();
            case 1, 2, 3 -> join(depth);
            case 4, 5 -> "(" + query(depth - 1) + ")" + any(" UNION ALL (", " UNION (") + query(depth - 1) + ")";
            case 6 ->
                "SELECT DISTINCT k, g, 1 AS n, 0.5 AS d, " + any("x", "1e0::float8 AS x") + " FROM " + relation(depth)
                        + " t" + where();
            default -> aggregate(depth);
        };
    }

    private String join(int depth) {
        String on =
                any("l.k = r.k", "l.k = r.k AND l.n <= r.n", "l.k = r.n AND r.d > 0", "l.g = r.g AND l.k + 1 = r.k");
        String kind = any("JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN", ",");
        return "SELECT " + any("l.k", "r.k") + ", " + any("l.g", "r.g", "coalesce(r.g, 'none') AS g") + ", "
                + any("l.n", "l.n - r.n AS n") + ", " + any("r.d", "l.d + r.d AS d") + ", " + any("l.x", "r.x")
                + " FROM " + relation(depth) + " l " + kind + " " + relation(depth) + " r "
                + (kind.equals(",") ? "WHERE " : "ON ") + on;
    }

    private String aggregate(int depth) {
        String keys = any("k", "g", "k, g", "");
        return "SELECT " + (keys.contains("k") ? "k" : "count(g) AS k") + ", "
                + (keys.contains("g") ? "g" : "'all' AS g")
                + ", " + any("count(*)", "count(n)", "sum(n)::bigint", "count(*) FILTER (WHERE d > 0)") + " AS n, "
                + any("sum(d)", "sum(d) FILTER (WHERE n > 1)", "sum(n)") + " AS d, count(x)::float8 AS x FROM "
                + relation(depth) + " t" + where() + (keys.isEmpty() ? "" : " GROUP BY " + keys)
                + any("", "", " HAVING count(*) > 1", " HAVING sum(n) > 3");
    }

    private String relation(int depth) {
        return depth <= 1 || random.nextBoolean()
                ? tables.get(random.nextInt(tables.size()))
                : "(" + query(depth - 1) + ")";
    }

    private String where() {
        return any("", "", " WHERE n > 1", " WHERE g <> 'p' OR d IS NULL", " WHERE k = 2");
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
