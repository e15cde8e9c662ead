package dev.weft.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.TableVersion;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.store.StoredProfile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links, checkpoints and kept readers, across many updates. */
class IndexChangesTest {
    private static final Map<String, String> ORIGINS = Map.of("shop", "a");
    private static final List<String> SOURCES = List.of("shop");
    private static final List<TableName> TABLES =
            IntStream.range(0, 5).mapToObj(at -> TableName.of("shop", "t" + at)).toList();

    @TempDir
    Path folder;

    private IndexUpdate begin() {
        return IndexUpdate.begin(folder, () -> ORIGINS, new Cancellation(), () -> {});
    }

    private static StoredProfile profile(TableName table, long rows) {
        return new StoredProfile(
                new TableProfile(table, "", rows, List.of(), List.of(), List.of(), List.of(), ""),
                TableVersion.UNKNOWN,
                null);
    }

    private void publish(long rows) {
        try (IndexUpdate update = begin()) {
            TABLES.forEach(table -> update.put(table, sink -> profile(table, rows)));
            update.commit(SOURCES, List.of(), List.of());
        }
    }

    private static List<Long> rows(IndexSnapshot index) {
        return index.tables().stream()
                .map(table -> index.profile(table).orElseThrow().profile().rows())
                .toList();
    }

    /** With much deleted, Lucene starts a merge of its own, which a forced one neither repeats nor waits for. */
    @Test
    void removedTablesLeaveTheDiskHoweverManyTheyAre() throws IOException {
        for (int removed = 1; removed < TABLES.size(); removed++) {
            publish(removed);
            try (IndexUpdate update = begin()) {
                TABLES.subList(0, removed).forEach(update::remove);
                update.commit(SOURCES, List.of(), List.of());
            }
            try (Directory directory = IndexSnapshot.directory(folder);
                    DirectoryReader reader = DirectoryReader.open(directory)) {
                assertThat(reader.numDeletedDocs()).isZero();
            }
        }
    }

    @Test
    void linksReadBackAsLastCommittedWhateverWasThereBefore() {
        publish(1);
        Random random = new Random(8);
        List<Link> links = new ArrayList<>();
        for (int round = 0; round < 25; round++) {
            links.removeIf(link -> random.nextInt(5) == 0);
            for (int added = random.nextInt(6); added > 0; added--) {
                links.add(Link.similarity(
                        List.of(LinkKind.values()).get(random.nextInt(LinkKind.values().length)),
                        TABLES.get(random.nextInt(TABLES.size())),
                        List.of("c" + random.nextInt(3)),
                        TABLES.get(random.nextInt(TABLES.size())),
                        List.of("c" + random.nextInt(3)),
                        random.nextDouble(),
                        "why " + random.nextInt(2)));
            }
            try (IndexUpdate update = begin()) {
                update.commit(SOURCES, links, List.of());
            }
            try (IndexSnapshot index = IndexSnapshot.open(folder, ORIGINS)) {
                assertThat(index.links()).containsExactlyInAnyOrderElementsOf(links);
                assertThat(index.joins())
                        .isEqualTo(links.stream()
                                .filter(link -> link.kind().joins())
                                .toList());
                for (TableName table : TABLES) {
                    assertThat(index.links(table))
                            .containsExactlyInAnyOrderElementsOf(links.stream()
                                    .filter(link -> link.touches(table))
                                    .toList());
                }
            }
        }
    }

    @Test
    void aCheckpointKeepsFinishedTablesOnlyAndOnlyForTheNextUpdate() throws IOException {
        publish(1);
        try (IndexUpdate update = begin()) {
            update.put(TABLES.get(0), sink -> profile(TABLES.get(0), 2));
            update.put(TABLES.get(1), sink -> {
                sink.accept("note", "halfway ".repeat(1000));
                update.checkpoint(SOURCES);
                return profile(TABLES.get(1), 2);
            });
        }
        try (IndexSnapshot index = IndexSnapshot.open(folder, ORIGINS)) {
            assertThat(rows(index)).containsOnly(1L);
        }
        assertThat(documentsWith("halfway")).isOne();
        assertThat(IndexUpdate.beginIfIdle(folder, () -> ORIGINS)).isEmpty();

        try (IndexUpdate update = begin()) {
            assertThat(update.changed()).containsExactly(TABLES.get(0));
            update.commit(SOURCES, List.of(), List.of());
        }
        try (IndexSnapshot index = IndexSnapshot.open(folder, ORIGINS)) {
            assertThat(rows(index)).containsExactly(2L, 1L, 1L, 1L, 1L);
        }
        assertThat(documentsWith("halfway")).isZero();
    }

    private int documentsWith(String word) throws IOException {
        try (DirectoryReader reader = DirectoryReader.open(IndexSnapshot.directory(folder))) {
            return new IndexSearcher(reader).count(new TermQuery(new Term(Documents.VALUE, word)));
        }
    }

    @Test
    void anAmendmentDoesNotPublishACheckpoint() {
        publish(1);
        try (IndexUpdate update = begin()) {
            update.put(TABLES.get(0), sink -> profile(TABLES.get(0), 2));
            update.checkpoint(SOURCES);
        }
        try (IndexUpdate update = IndexUpdate.amend(folder, () -> ORIGINS)) {
            update.commit(List.of(), List.of(), List.of());
        }
        try (IndexSnapshot index = IndexSnapshot.open(folder, ORIGINS)) {
            assertThat(rows(index)).hasSize(TABLES.size()).containsOnly(1L);
        }
    }

    @Test
    void aReaderSeesOneWholeRunWhileOthersAreWritten() {
        publish(0);
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> {
            for (int run = 1; run <= 15; run++) {
                long rows = run;
                try (IndexUpdate update = begin()) {
                    for (TableName table : TABLES) {
                        update.put(table, sink -> profile(table, rows));
                        update.checkpoint(SOURCES);
                    }
                    update.commit(SOURCES, List.of(), List.of());
                }
            }
        });
        try (IndexFolder kept = new IndexFolder(folder);
                IndexSnapshot first = kept.read(ORIGINS)) {
            while (!writing.isDone()) {
                try (IndexSnapshot index = kept.read(ORIGINS)) {
                    assertThat(rows(index))
                            .hasSize(TABLES.size())
                            .containsOnly(rows(index).get(0));
                }
            }
            writing.join();
            try (IndexSnapshot last = kept.read(ORIGINS)) {
                assertThat(rows(last)).containsOnly(15L);
            }
            assertThat(rows(first))
                    .hasSize(TABLES.size())
                    .containsOnly(rows(first).get(0));
        }
    }
}
