package dev.weft.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.TableVersion;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Distribution;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.store.StoredProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexTest {
    private static final Map<String, String> ORIGINS = Map.of("shop", "a");
    private static final TableName ITEMS = TableName.of("shop", "StockItems");

    @TempDir
    Path folder;

    private IndexUpdate begin(Map<String, String> origins) {
        return IndexUpdate.begin(folder, () -> origins, new Cancellation(), () -> {});
    }

    private static StoredProfile put(IndexUpdate update, Map<String, List<String>> columns) {
        return update.put(ITEMS, sink -> {
            List<ColumnProfile> profiles = new ArrayList<>();
            columns.forEach((name, values) -> {
                SetSketch.Builder sketch = new SetSketch.Builder();
                values.forEach(value -> sink.accept(name, value));
                values.forEach(value -> sketch.add(value, 1));
                profiles.add(new ColumnProfile(
                        name,
                        DataType.TEXT,
                        DataType.decimal(5, 2),
                        name.equals("x") ? "Net weight" : "",
                        Role.TEXT,
                        null,
                        values.size(),
                        0,
                        values.size(),
                        null,
                        null,
                        List.of(),
                        sketch.build(),
                        Distribution.NONE));
            });
            return new StoredProfile(
                    new TableProfile(ITEMS, "", 1, profiles, List.of(), List.of(), List.of(), ""),
                    new TableVersion("v", 3, ""),
                    null);
        });
    }

    private StoredProfile save(Map<String, List<String>> columns) {
        try (IndexUpdate update = begin(ORIGINS)) {
            StoredProfile stored = put(update, columns);
            update.commit(List.of("shop"), List.of(), List.of());
            return stored;
        }
    }

    private List<Hit> search(String text) {
        try (IndexSnapshot index = IndexSnapshot.open(folder, ORIGINS)) {
            return index.finder(Set.of(), Set.of()).search(text, Optional.empty(), 10);
        }
    }

    @Test
    void aProfileReadsBackAsItWasStored() {
        StoredProfile stored = save(Map.of("x", List.of("1", "2")));
        try (IndexSnapshot index = IndexSnapshot.open(folder, ORIGINS)) {
            assertThat(index.tables()).containsExactly(ITEMS);
            assertThat(index.profile(ITEMS)).contains(stored);
        }
    }

    @Test
    void findsNamesCommentsAndValuesHoweverTheyAreSpelt() {
        save(Map.of(
                "unit_price", List.of("12.50"),
                "HTTPStatus", List.of("?"),
                "x", List.of("12", "50"),
                "maker", List.of("Çelik Işık", "McDonald's", "Straße", "ada@example.com", "東京都")));
        Map<String, String> expected = Map.of(
                "UnitPrice", "unit_price",
                "unitprice", "unit_price",
                "prices", "unit_price",
                "12.50", "unit_price",
                "status", "HTTPStatus",
                "?", "HTTPStatus",
                "weight", "x");
        expected.forEach((text, column) ->
                assertThat(search(text)).as(text).extracting(Hit::column).containsExactly(column));
        for (String text : List.of("CELIK", "isik", "mcdonald", "strasse", "ada@example.com", "東京")) {
            assertThat(search(text)).as(text).extracting(Hit::column).containsExactly("maker");
        }
        assertThat(search("stock item"))
                .containsExactly(new Hit(ITEMS, null, 1, "table name", List.of(new Highlight("table", 5, 15))));
    }

    @Test
    void theWholeValueWinsAmongManyThatShareItsWords() {
        List<String> names = new ArrayList<>();
        IntStream.range(0, 5000).forEach(at -> names.add(at % 2 == 0 ? "red fox " + at : "blue heron " + at));
        names.add(3333, "Red Heron");
        save(Map.of("name", names, "other", List.of("a heron that was not red at all")));
        assertThat(search("red heron"))
                .extracting(Hit::why)
                .containsExactly("value \"Red Heron\"", "value \"a heron that was not red at all\"");
    }

    @Test
    void anyTextIsASearchAndFindsTheValueThatItIs() {
        Random random = new Random(3);
        int[] letters = "aB9 _-.,:*?\"'\\()~^/+é́ß東😀\n".codePoints().toArray();
        List<String> values = Stream.generate(() -> random.ints(1 + random.nextInt(12), 0, letters.length)
                        .map(at -> letters[at])
                        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                        .toString())
                .filter(text -> !text.isBlank())
                .limit(200)
                .toList();
        save(Map.of("text", values));
        values.forEach(value -> assertThat(search(value)).as(value).isNotEmpty());
        assertThat(search("")).isEmpty();
        assertThat(search("zq" + "x_y".repeat(5000) + " w".repeat(5000))).isEmpty();
    }

    @Test
    void aFailedOrAbandonedUpdateChangesNothing() {
        save(Map.of("name", List.of("old")));
        try (IndexUpdate update = begin(ORIGINS)) {
            put(update, Map.of("name", List.of("new")));
            assertThat(search("old")).hasSize(1);
        }
        try (IndexUpdate update = begin(ORIGINS)) {
            assertThatThrownBy(() -> update.put(ITEMS, sink -> {
                        sink.accept("name", "new ".repeat(1000));
                        throw new WeftException(ErrorCode.SOURCE_FAILED, "gone");
                    }))
                    .hasMessage("gone");
            update.commit(List.of("shop"), List.of(), List.of());
        }
        assertThat(search("old")).hasSize(1);
        assertThat(search("new")).isEmpty();
    }

    @Test
    void aSecondWriterWaitsAndThenSeesTheFirst() throws InterruptedException {
        CountDownLatch waiting = new CountDownLatch(1);
        CompletableFuture<List<TableName>> second;
        try (IndexUpdate first = begin(ORIGINS)) {
            second = CompletableFuture.supplyAsync(() -> {
                try (IndexUpdate update =
                        IndexUpdate.begin(folder, () -> ORIGINS, new Cancellation(), waiting::countDown)) {
                    return update.tables();
                }
            });
            waiting.await();
            put(first, Map.of("name", List.of("one")));
            first.commit(List.of("shop"), List.of(), List.of());
        }
        assertThat(second.join()).containsExactly(ITEMS);
    }

    @Test
    void aSourceWithOtherSettingsIsHiddenAtOnceAndLeavesTheDisk() throws IOException {
        save(Map.of("salary", List.of("secret")));
        Map<String, String> changed = Map.of("shop", "b");
        try (IndexSnapshot index = IndexSnapshot.open(folder, changed)) {
            assertThat(index.finder(Set.of(), Set.of()).search("secret salary", Optional.empty(), 10))
                    .isEmpty();
            assertThat(index.profile(ITEMS)).isEmpty();
        }
        try (IndexUpdate update = begin(changed)) {
            update.commit(List.of(), List.of(), List.of());
        }
        try (Directory directory = IndexSnapshot.directory(folder);
                DirectoryReader reader = DirectoryReader.open(directory)) {
            assertThat(reader.docFreq(new Term(Documents.VALUE, "secret"))).isZero();
        }
    }

    @Test
    void aDamagedIndexSaysSoAndIsBuiltAgain() throws IOException {
        save(Map.of("name", List.of("old")));
        Files.writeString(folder.resolve("segments_1"), "damaged");
        assertThatThrownBy(() -> search("old")).hasMessageContaining("weft profile");
        save(Map.of("name", List.of("new")));
        assertThat(search("new")).hasSize(1);
    }
}
