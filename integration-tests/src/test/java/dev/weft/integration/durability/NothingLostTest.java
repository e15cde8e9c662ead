package dev.weft.integration.durability;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.cli.Main;
import dev.weft.integration.durability.Task.Kind;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes are killed, run out of room and write side by side. Time decides where that strikes, never a verdict. */
@Timeout(900)
@EnabledOnOs(OS.LINUX)
class NothingLostTest {
    private static final int PLENTY = 1 << 20;

    private static Shop fresh;

    @TempDir
    Path scratch;

    private final Random random = new Random(9);
    private final List<Task> done = new ArrayList<>();
    private final List<Task> begun = new ArrayList<>();
    private final List<Child> children = new ArrayList<>();

    @BeforeAll
    static void create(@TempDir Path folder) throws IOException {
        fresh = Shop.create(folder);
    }

    @AfterEach
    void killChildren() {
        children.forEach(Child::close);
    }

    private Child worker(Shop shop) throws IOException {
        Child child = Child.worker(scratch, shop.root());
        children.add(child);
        return child;
    }

    private Task begin(Child child, Kind kind) throws IOException {
        Task task = new Task(kind, begun.size() + 1);
        begun.add(task);
        child.send(task);
        return task;
    }

    private void finish(Child child, Task task) throws IOException {
        assertThat(child.answer()).as("%s", task).isEqualTo(Worker.DONE);
        done.add(task);
    }

    /** What the materialized view may hold during a task: its old rows, or for a refresh all of the new ones. */
    private static List<List<List<Object>>> allowedDuring(Kind kind, Shop shop) {
        return kind == Kind.REFRESH ? List.of(shop.stored(), shop.live()) : List.of(shop.stored());
    }

    /** Waits until the child has changed files a few times, or has answered. */
    private void awaitWrites(Child child, Shop shop) throws IOException, InterruptedException {
        for (int writes = 1 + random.nextInt(3); writes > 0; writes--) {
            String before = shop.stamp();
            while (!child.hasAnswered() && before.equals(shop.stamp())) {
                Thread.sleep(2);
            }
        }
    }

    /** A JVM takes seconds to start, so here a kill is a copy of the workspace, taken while its writer is frozen. */
    @Test
    void whatAKillWouldLeaveAtAnyWriteIsWhole() throws Exception {
        Shop shop = fresh.copyTo(scratch.resolve("shop"));
        List<Shop> untidy = new ArrayList<>();
        int images = 0;
        Child child = worker(shop);
        // The first refresh follows a correction, and the second rebuilds.
        for (Kind kind : List.of(Kind.CELL, Kind.REFRESH, Kind.PAIRS, Kind.ADD, Kind.PROFILE, Kind.REFRESH)) {
            if (kind == Kind.PROFILE) {
                shop.writeOrders(begun.size());
            }
            var allowed = allowedDuring(kind, shop);
            Task task = begin(child, kind);
            for (awaitWrites(child, shop); !child.hasAnswered(); awaitWrites(child, shop)) {
                child.freeze();
                Shop image = shop.copyTo(scratch.resolve("image" + images++));
                image.assertHolds(done, begun);
                assertThat(image.stored()).as("%s", task).isIn(allowed);
                if (!image.temporaryFiles().isEmpty()) {
                    untidy.add(image);
                }
                child.thaw();
            }
            finish(child, task);
        }
        child.close();
        assertThat(images).isPositive();
        Collections.shuffle(untidy, random);
        for (Shop image : untidy.stream().limit(3).toList()) {
            image.assertRecovers();
        }
    }

    @Test
    void aKilledProcessLosesNothingAndHoldsNoLock() throws Exception {
        Shop shop = fresh.copyTo(scratch.resolve("shop"));
        for (Kind kind : List.of(Kind.CELL, Kind.REFRESH, Kind.PROFILE, Kind.PAIRS)) {
            Child child = worker(shop);
            finish(child, begin(child, Kind.CELL));
            if (kind == Kind.PROFILE) {
                shop.writeOrders(begun.size());
            }
            var allowed = allowedDuring(kind, shop);
            begin(child, kind);
            awaitWrites(child, shop);
            child.close();
            shop.assertHolds(done, begun);
            assertThat(shop.stored()).isIn(allowed);
        }
        shop.assertRecovers();
    }

    private interface Room {
        void leave(int bytes) throws IOException, InterruptedException;
    }

    @Test
    void theDiskFillsUp() throws Exception {
        Path disk = Files.createDirectory(scratch.resolve("disk"));
        boolean isMounted = Child.succeeds("sh", "-c", "mount -t tmpfs -o size=8m tmpfs \"$0\"", disk.toString());
        try {
            Shop shop = fresh.copyTo(disk.resolve("shop"));
            try (Child child = worker(shop)) {
                // The drivers unpack their libraries at first use.
                finish(child, begin(child, Kind.CELL));
                assertThat(refusedWithout(shop, child, bytes -> child.limitFiles("" + bytes)))
                        .containsExactlyInAnyOrder(Kind.values());
                child.limitFiles("unlimited");
                if (isMounted) {
                    Path filler = disk.resolve("filler");
                    Room filled = bytes -> {
                        Files.deleteIfExists(filler);
                        Files.write(filler, new byte[(int) disk.toFile().getUsableSpace() - bytes]);
                    };
                    // A task may make room by deleting old files, so it need not be refused.
                    assertThat(refusedWithout(shop, child, filled)).isNotEmpty();
                    Files.delete(filler);
                }
                for (Kind kind : Kind.values()) {
                    finish(child, begin(child, kind));
                }
            }
            shop.assertHolds(done, List.of());
            shop.assertRecovers();
        } finally {
            if (isMounted) {
                Child.succeeds("umount", "--lazy", disk.toString());
            }
        }
    }

    /** The kinds of task that were refused for lack of room. Nothing of a refused task may be there. */
    private Set<Kind> refusedWithout(Shop shop, Child child, Room room) throws IOException, InterruptedException {
        Set<Kind> refused = new HashSet<>();
        for (int bytes : new int[] {0, 12_288, 24_576}) {
            room.leave(PLENTY);
            shop.writeOrders(begun.size());
            List<List<Object>> old = shop.stored();
            Set<Kind> saved = new HashSet<>();
            for (Kind kind : Kind.values()) {
                room.leave(bytes);
                Task task = begin(child, kind);
                String answer = child.answer();
                if (answer.equals(Worker.DONE)) {
                    done.add(task);
                    saved.add(kind);
                } else {
                    assertThat(answer).containsPattern("Cannot (write|save)").doesNotContain("exception");
                    refused.add(kind);
                }
            }
            room.leave(PLENTY);
            shop.assertHolds(done, List.of());
            assertThat(shop.stored()).isEqualTo(saved.contains(Kind.REFRESH) ? shop.live() : old);
            assertThat(shop.temporaryFiles()).isEmpty();
        }
        return refused;
    }

    @Test
    void fourProcessesWriteBesideAServer() throws Exception {
        Shop shop = fresh.copyTo(scratch.resolve("shop"));
        shop.writeOrders(1);
        Child server = new Child(
                scratch, Main.class, "serve", "--port", "0", "-w", shop.root().toString());
        children.add(server);
        List<Child> writers = List.of(worker(shop), worker(shop), worker(shop), worker(shop));
        URI link = URI.create(server.answer());
        List<List<Task>> sent = new ArrayList<>();
        for (Child writer : writers) {
            List<Kind> mixed = new ArrayList<>(List.of(Kind.CELL, Kind.CELL, Kind.PAIRS, Kind.REFRESH));
            Collections.shuffle(mixed, random);
            mixed.addAll(0, List.of(Kind.ADD, Kind.PROFILE));
            List<Task> tasks = new ArrayList<>();
            for (Kind kind : mixed) {
                tasks.add(begin(writer, kind));
            }
            sent.add(tasks);
        }
        String corrected = "SELECT count(*) + 7000 FROM shop.people WHERE length(score::text) = 4";
        for (int round = 0; round < sent.get(0).size(); round++) {
            post(link, "CREATE VIEW served" + round + " AS " + corrected);
            assertThat(post(link, "SELECT count(*) + 7000 FROM sales")).contains("7400");
            for (int writer = 0; writer < writers.size(); writer++) {
                finish(writers.get(writer), sent.get(writer).get(round));
            }
        }
        for (int round = 0; round < sent.get(0).size(); round++) {
            assertThat(post(link, "TABLE served" + round)).contains("7008");
        }
        shop.assertHolds(done, List.of());
        assertThat(shop.temporaryFiles()).isEmpty();
        shop.assertRecovers();
    }

    private static String post(URI link, String sql) throws IOException, InterruptedException {
        HttpResponse<String> response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(link.resolve("/api/sql"))
                                .header(
                                        "Authorization",
                                        "Bearer " + StringUtils.substringAfter(link.toString(), "token="))
                                .header("Content-Type", "application/json")
                                .POST(HttpRequest.BodyPublishers.ofString("{\"sql\": \"" + sql + "\"}"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    @Test
    void theIndexAndTheCacheComeBackWithTheSameAnswers() throws IOException {
        Shop shop = fresh.copyTo(scratch.resolve("shop"));
        try (Weft weft = Weft.open(shop.root())) {
            new Task(Kind.CELL, 5).run(weft, shop.root());
            new Task(Kind.PAIRS, 6).run(weft, shop.root());
        }
        List<List<List<Object>>> before = answers(shop);
        for (String folder : List.of(".weft/index", ".weft/cache")) {
            MoreFiles.deleteRecursively(shop.root().resolve(folder), RecursiveDeleteOption.ALLOW_INSECURE);
        }
        assertThat(answers(shop)).isEqualTo(before).noneMatch(List::isEmpty);
    }

    private static List<List<List<Object>>> answers(Shop shop) {
        Cancellation never = new Cancellation();
        try (Weft weft = Weft.open(shop.root())) {
            weft.profile(List.of(), false, Progress.NONE, never).close();
            new Task(Kind.REFRESH, 0).run(weft, shop.root());
            return List.of(
                    weft.search("town", 10).toList(),
                    weft.links(Optional.empty(), Optional.empty()).toList(),
                    weft.describe("shop.people", never).toList(),
                    weft.errors("shop.people", 10, never).toList(),
                    weft.check(Optional.empty(), never).toList(),
                    Shop.sql(weft, "TABLE sales ORDER BY 1"),
                    Shop.sql(weft, "TABLE same ORDER BY 1, 2"));
        }
    }
}
