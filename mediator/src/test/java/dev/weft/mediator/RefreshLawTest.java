package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Refreshed equals rebuilt: after any changes, a materialized view holds what its query gives, and the refresh has written just
 * the rows by which that differs from before. {@code -Dweft.seeds} runs more.
 */
class RefreshLawTest {
    private static final List<Integer> DEPTHS = List.of(0, 1, 1, 2, 2);
    private static final int ROUNDS = 4;
    private static final int EDITS = 4;

    /** Up to so many rows can come and go without a rebuild, however small the view. */
    private static final int FEW = 100;

    private final Map<String, String> queries = new HashMap<>();
    private final Map<String, List<String>> rows = new HashMap<>();

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("weft.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void refreshedEqualsRebuilt(int seed, @TempDir Path folder) {
        Random random = new Random(seed * 7919L);
        RandomEdits edits = new RandomEdits(random);
        try (StoredViews views = new StoredViews(folder, edits.tables())) {
            create(views, random);
            List<Object> done = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                for (int edit = 0; edit < EDITS; edit++) {
                    if (round % 2 == 0 || edit == 0) {
                        edits.correctOrUndo(views);
                    } else {
                        edits.changeSource(views);
                    }
                }
                if (seed % 3 == 1 && round == 1) {
                    views.answer("CREATE RULE small ON shop.b CHECK (k <> 2) REPAIR REMOVE");
                }
                for (List<?> report : views.weft
                        .views(Progress.NONE, new Cancellation())
                        .refresh(Optional.empty(), false)
                        .report()
                        .toList()) {
                    check(views, report);
                    done.add(report.get(1));
                }
            }
            assertThat(done).hasSize(ROUNDS * DEPTHS.size()).contains("updated");
        }
    }

    /** A later view may read the earlier ones. */
    private void create(StoredViews views, Random random) {
        List<String> relations = new ArrayList<>(
                RandomEdits.TABLES.stream().map(table -> "shop." + table).toList());
        for (int depth : DEPTHS) {
            String view = "v" + queries.size();
            String query = new RandomViews(random, relations).query(depth);
            views.answer("CREATE MATERIALIZED VIEW " + view + " AS " + query);
            queries.put(view, query);
            rows.put(view, views.answer("SELECT * FROM " + view));
            if (depth < 2) {
                relations.add(view);
            }
        }
    }

    private void check(StoredViews views, List<?> report) {
        String view = (String) report.get(0);
        String what = queries.get(view) + " " + report;
        List<String> now = views.answer(queries.get(view));
        assertThat(views.answer("SELECT * FROM " + view)).as(what).isEqualTo(now);

        List<String> before = rows.put(view, now);
        long added = Multisets.difference(HashMultiset.create(now), HashMultiset.create(before))
                .size();
        long removed = added - now.size() + before.size();
        if (added + removed > FEW && "rebuilt".equals(report.get(1))) {
            assertThat(report.get(5)).asString().contains("most of");
        } else {
            assertThat(report.subList(1, 5))
                    .as(what)
                    .isEqualTo(
                            List.of(added + removed == 0 ? "nothing" : "updated", (long) now.size(), added, removed));
        }
    }
}
