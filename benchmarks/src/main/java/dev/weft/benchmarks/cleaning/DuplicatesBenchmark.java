package dev.weft.benchmarks.cleaning;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Removes the duplicates from generated people with three passes, at each of some sizes. */
public final class DuplicatesBenchmark {
    private static final int RUNS = Integer.getInteger("runs", 3);

    private DuplicatesBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Timing.atSizes(arguments, DuplicatesBenchmark::measure, "100000", "1000000");
    }

    private static double measure(int rows) throws Exception {
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder().resolve("workspace"))) {
            Path files = Files.createDirectory(scratch.folder().resolve("files"));
            int[] entities = RepeatedPeople.write(files.resolve("people.csv"), rows);
            weft.add("f", files.toString(), new Cancellation()).close();
            try (Result created = weft.sql(RepeatedPeople.MATCH, new Cancellation())) {
                created.notes().stream().skip(1).forEach(System.out::println);
            }
            weft.sql(RepeatedPeople.FUSION, new Cancellation()).close();
            double seconds = Timing.warmSeconds(RUNS, () -> read(weft));
            System.out.printf(Locale.ROOT, "%,d rows in %.2f s: %,.0f rows/s%n", rows, seconds, rows / seconds);
            judge(weft, entities);
            return seconds;
        }
    }

    private static void read(Weft weft) {
        try (Result fused = weft.sql("TABLE people", new Cancellation())) {
            while (fused.next()) {
                requireNonNull(fused.row().get(0));
            }
        }
    }

    /** A row that joins an earlier row's cluster is right if both are one person. */
    private static void judge(Weft weft, int[] entities) {
        long right = 0;
        long wrong = 0;
        try (Result merged = weft.sql(
                "SELECT cluster_id, row_id FROM same.clusters WHERE cluster_id <> row_id", new Cancellation())) {
            while (merged.next()) {
                if (entities[place(merged.get(0))] == entities[place(merged.get(1))]) {
                    right++;
                } else {
                    wrong++;
                }
            }
        }
        Map<Long, Long> sizes = Arrays.stream(entities)
                .boxed()
                .collect(Collectors.groupingBy(entity -> entity, Collectors.counting()))
                .values()
                .stream()
                .collect(Collectors.groupingBy(size -> size, TreeMap::new, Collectors.counting()));
        long planted = entities.length
                - sizes.values().stream().mapToLong(Long::longValue).sum();
        System.out.printf(
                Locale.ROOT,
                "%.1f%% of %,d planted duplicates found, %,d rows merged wrongly; planted clusters by size %s%n",
                100.0 * right / planted,
                planted,
                wrong,
                sizes);
    }

    private static int place(@Nullable Object id) {
        return ((Number) requireNonNull(id)).intValue();
    }
}
