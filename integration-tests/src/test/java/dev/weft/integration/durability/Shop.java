package dev.weft.integration.durability;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.MatchRequest;
import dev.weft.mediator.Weft;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A workspace with two tables, a learned match and a materialized view, and what must hold of it whatever happens. */
record Shop(Path root) {
    static final String SHEET = "pairs.csv";

    private static final String SALES =
            "SELECT o.order_id, o.amount, p.score FROM shop.orders o JOIN shop.people p ON p.id = o.person_id";
    private static final int PEOPLE = 200;
    private static final int PAIRS_IN_SHEET = 3;
    private static final Cancellation NEVER = new Cancellation();

    static long corrected(int person) {
        return 1000L + person;
    }

    static Shop create(Path root) throws IOException {
        Shop shop = new Shop(root);
        Files.createDirectories(root.resolve("shop"));
        shop.write(
                "shop/people.csv",
                "id,name,town,score",
                PEOPLE,
                n -> n + ",Name " + Integer.toString(n * 7919, 36) + ",Town " + n % 7 + "," + (n == 199 ? "x" : n % 5));
        shop.write(SHEET, "left_id,right_id,answer", PAIRS_IN_SHEET, n -> n + "," + (n + 100) + ",yes");
        shop.writeOrders(0);
        try (Weft weft = Weft.open(root)) {
            weft.add("shop", root.resolve("shop").toString(), NEVER).close();
            new Task(Task.Kind.PROFILE, 0).run(weft, root);
            weft.matches(Progress.NONE, NEVER)
                    .create(MatchRequest.of("same", "shop.people"))
                    .close();
            sql(weft, "CREATE MATERIALIZED VIEW sales AS " + SALES);
        }
        return shop;
    }

    /** A new export, in which every amount differs. */
    void writeOrders(int edition) throws IOException {
        write(
                "shop/orders.csv",
                "order_id,person_id,amount",
                2 * PEOPLE,
                n -> n + "," + (1 + n % PEOPLE) + "," + (n + edition));
    }

    private void write(String file, String header, int rows, IntFunction<String> line) throws IOException {
        Files.write(
                root.resolve(file),
                Stream.concat(Stream.of(header), IntStream.rangeClosed(1, rows).mapToObj(line))
                        .toList());
    }

    Shop copyTo(Path other) throws IOException {
        for (Path file : files()) {
            Path copy = other.resolve(root.relativize(file));
            if (Files.isDirectory(file)) {
                Files.createDirectories(copy);
            } else {
                Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        return new Shop(other);
    }

    List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.toList();
        }
    }

    /** Text that changes with any write. */
    String stamp() {
        return stamp(root.toFile());
    }

    private static String stamp(File file) {
        return file.getName()
                + file.length()
                + file.lastModified()
                + Stream.ofNullable(file.listFiles())
                        .flatMap(Stream::of)
                        .map(Shop::stamp)
                        .toList();
    }

    static List<List<Object>> sql(Weft weft, String query) {
        return weft.sql(query, NEVER).toList();
    }

    /** The rows of the materialized view. */
    List<List<Object>> stored() {
        try (Weft weft = Weft.open(root)) {
            return sql(weft, "TABLE sales ORDER BY 1");
        }
    }

    /** What they would be after a refresh. */
    List<List<Object>> live() {
        try (Weft weft = Weft.open(root)) {
            return sql(weft, SALES + " ORDER BY 1");
        }
    }

    /** All that was reported as done is there, whole. Of the rest, only what was begun may be. */
    void assertHolds(Collection<Task> done, Collection<Task> begun) {
        try (Weft weft = Weft.open(root)) {
            Set<String> found = new HashSet<>();
            for (List<Object> cell : weft.corrections(Optional.empty(), NEVER).toList()) {
                int person = Integer.parseInt((String) cell.get(1));
                assertThat(cell.subList(4, 6)).containsExactly("" + corrected(person), "applied");
                found.add(new Task(Task.Kind.CELL, person).name());
            }
            weft.matches(Progress.NONE, NEVER).labels("same").toList().stream()
                    .collect(groupingBy(label -> (String) label.get(3), counting()))
                    .forEach((person, pairs) -> {
                        assertThat(pairs).isEqualTo(PAIRS_IN_SHEET);
                        found.add(person);
                    });
            weft.sources(NEVER).toList().forEach(source -> found.add((String) source.get(0)));
            assertThat(found.remove("shop")).isTrue();
            assertThat(found).containsAll(names(done));
            found.removeAll(names(done));
            assertThat(names(begun)).containsAll(found);
            assertThat(weft.search("orders", 5).toList()).isNotEmpty();
        }
    }

    private static List<String> names(Collection<Task> tasks) {
        return tasks.stream()
                .filter(task -> task.kind() != Task.Kind.PROFILE && task.kind() != Task.Kind.REFRESH)
                .map(Task::name)
                .toList();
    }

    /** An hour after its writers have ended, it takes a step, a profile and a refresh, and has nothing temporary. */
    void assertRecovers() throws IOException {
        for (Path file : temporaryFiles()) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofHours(1))));
        }
        try (Weft weft = Weft.open(root)) {
            new Task(Task.Kind.CELL, PEOPLE).run(weft, root);
            weft.profile(List.of("shop"), false, Progress.NONE, NEVER).close();
            new Task(Task.Kind.REFRESH, 0).run(weft, root);
        }
        assertThat(stored()).isEqualTo(live());
        assertThat(temporaryFiles()).isEmpty();
    }

    List<Path> temporaryFiles() throws IOException {
        return files().stream()
                .filter(file -> file.getFileName().toString().matches(".*\\.(part|partial|tmp)|(spill|pending_).*"))
                .toList();
    }
}
