package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.mediator.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.tools.RelBuilder;

/**
 * Makes and changes three tables with few values and many NULLs. Two have a key, and the third has identical rows. The
 * rows with the id 0 are never touched, so that the columns keep their types.
 */
final class RandomEdits {
    static final List<String> TABLES = List.of("a", "b", "c");

    private static final String KEYLESS = "c";
    private static final Pattern SAVED = Pattern.compile("Saved as step (\\d+)");
    private static final Map<String, List<String>> VALUES = new TreeMap<>(Map.of(
            "d", List.of("0.25", "-7.75", "3.01", "NULL", "NULL"),
            "g", List.of("'p'", "'q'", "'P'", "NULL"),
            "k", List.of("1", "2", "3", "4", "5", "NULL"),
            "n", List.of("1", "2", "5", "-3", "NULL", "NULL"),
            "x", List.of("0.1", "1e100", "NULL")));

    private final Random random;
    private final List<Long> corrections = new ArrayList<>();
    private int ids;

    RandomEdits(Random random) {
        this.random = random;
    }

    String tables() {
        StringBuilder sql = new StringBuilder();
        for (String table : TABLES) {
            boolean keyless = table.equals(KEYLESS);
            sql.append("CREATE TABLE " + table + " (id integer" + (keyless ? "" : " PRIMARY KEY")
                    + ", d decimal(8,2), g text, k integer, n integer, x real);");
            sql.append(("INSERT INTO " + table + " VALUES (0, -99.99, 'z', 9, 9, 1e100);").repeat(keyless ? 2 : 1));
            for (int row = 0; row < 7; row++) {
                sql.append(insert(table));
            }
        }
        return sql.toString();
    }

    void changeSource(StoredViews views) {
        String table = any(TABLES);
        String column = any(List.copyOf(VALUES.keySet()));
        String some = " WHERE id > 0 AND id % 4 = " + random.nextInt(4);
        views.change(any(List.of(
                insert(table),
                "DELETE FROM " + table + some,
                "UPDATE " + table + " SET " + column + " = " + any(VALUES.get(column)) + some)));
    }

    void correctOrUndo(StoredViews views) {
        if (!corrections.isEmpty() && random.nextInt(3) == 0) {
            long step = corrections.remove(random.nextInt(corrections.size()));
            views.weft
                    .branches(Progress.NONE, new Cancellation())
                    .undo(OptionalLong.of(step))
                    .close();
            return;
        }
        String table = any(TABLES);
        String column = any(List.copyOf(VALUES.keySet()));
        String value = any(VALUES.get(column)).replace("'", "");
        List<String> rows = rowNames(views, table);
        if (rows.isEmpty()) {
            return;
        }
        try (Result result = views.weft.correct(
                "shop." + table, any(rows), column, value.equals("NULL") ? null : value, new Cancellation())) {
            Matcher saved = SAVED.matcher(result.notes().get(0));
            if (saved.find()) {
                corrections.add(Long.valueOf(saved.group(1)));
            }
        }
    }

    private static List<String> rowNames(StoredViews views, String table) {
        boolean keyless = table.equals(KEYLESS);
        try (Job job = views.job()) {
            RelBuilder b =
                    Plans.on(Keyed.stored(job.session().scan(job.catalog().resolveTable("shop." + table))));
            b.filter(b.greaterThan(b.field("id"), b.literal(0)));
            b.project(keyless ? RowKey.FINGERPRINT.parts(b) : List.of(b.field("id")));
            return job.session().run(b.build()).toList().stream()
                    .map(row -> row.get(0) + (keyless ? "#1" : ""))
                    .sorted()
                    .toList();
        }
    }

    private String insert(String table) {
        String row = VALUES.values().stream().map(this::any).collect(Collectors.joining(", "));
        ids++;
        return ("INSERT INTO " + table + " VALUES (" + ids + ", " + row + ");")
                .repeat(table.equals(KEYLESS) ? 1 + random.nextInt(2) : 1);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
