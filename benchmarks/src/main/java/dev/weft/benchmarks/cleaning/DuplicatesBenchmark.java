package dev.weft.benchmarks.cleaning;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.benchmarks.review.Names;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Removes the duplicates from generated people with three passes, at each of some sizes. */
public final class DuplicatesBenchmark {
    private static final String MATCH = """
            CREATE MATCH same ON f.people KEY (id)
              SIMILARITY 0.3 * jaro_winkler(a.given, b.given) + 0.4 * jaro_winkler(a.family, b.family)
                + 0.3 * jaro_winkler(a.street, b.street) THRESHOLD 0.92
              BLOCK BY (zip) SORT BY (family, given) WINDOW 5 SORT BY (street) WINDOW 5""";
    private static final int ROWS_A_ZIP = 10;
    private static final int RUNS = Integer.getInteger("runs", 3);

    private record Person(int entity, String given, String family, String street, int zip) {}

    private DuplicatesBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Timing.atSizes(arguments, DuplicatesBenchmark::measure, "100000", "1000000");
    }

    private static double measure(int rows) throws Exception {
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder().resolve("workspace"))) {
            Path files = Files.createDirectory(scratch.folder().resolve("files"));
            int[] entities = write(files.resolve("people.csv"), rows);
            weft.add("f", files.toString(), new Cancellation()).close();
            try (Result created = weft.sql(MATCH, new Cancellation())) {
                created.notes().stream().skip(1).forEach(System.out::println);
            }
            weft.sql("CREATE FUSION people ON same RESOLVE * USING MOST_FREQUENT, LONGEST", new Cancellation())
                    .close();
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

    /** One row in five repeats the one before it with slips, and then all are shuffled. Returns each row's person. */
    private static int[] write(Path file, int rows) throws IOException {
        Random random = new Random(1);
        List<Person> people = new ArrayList<>();
        Person last = person(0, rows, random);
        for (int row = 0; row < rows; row++) {
            boolean repeats = row > 0 && random.nextInt(5) == 0;
            last = repeats ? last : person(row, rows, random);
            people.add(repeats ? slipped(last, rows, random) : last);
        }
        Collections.shuffle(people, random);
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("id,given,family,street,zip\n");
            for (int row = 0; row < rows; row++) {
                Person it = people.get(row);
                out.write(row + "," + it.given() + "," + it.family() + "," + it.street() + "," + it.zip() + "\n");
            }
        }
        return people.stream().mapToInt(Person::entity).toArray();
    }

    private static Person person(int entity, int rows, Random random) {
        String street = Names.word(random) + " " + (1 + random.nextInt(200));
        return new Person(entity, Names.word(random), Names.word(random), street, zip(rows, random));
    }

    private static Person slipped(Person person, int rows, Random random) {
        UnaryOperator<String> typed = text -> random.nextInt(3) == 0 ? Names.mistyped(text, random) : text;
        return new Person(
                person.entity(),
                typed.apply(person.given()),
                typed.apply(person.family()),
                random.nextInt(10) == 0 ? "" : typed.apply(person.street()),
                random.nextInt(4) == 0 ? zip(rows, random) : person.zip());
    }

    private static int zip(int rows, Random random) {
        return 100_000 + random.nextInt(Math.max(1, rows / ROWS_A_ZIP));
    }
}
