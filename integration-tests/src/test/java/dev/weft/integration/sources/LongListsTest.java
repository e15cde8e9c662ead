package dev.weft.integration.sources;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A list of 100,000 values passes every store's limits. Text files and workbooks are sent none, so CSV stands for them. */
class LongListsTest {
    @ParameterizedTest
    @EnumSource(
            value = Store.class,
            mode = EnumSource.Mode.EXCLUDE,
            names = {"GZIPPED_PARTS", "JSON", "JSON_LINES", "XLSX"})
    void findTheirRows(Store store, @TempDir Path folder) throws Exception {
        TestTable texts = new TestTable("texts", List.of("s text"), AwkwardTextTest.TEXTS);
        Store.Loaded loaded =
                store.load(Files.createDirectory(folder.resolve("store")), List.of(Conformance.ITEMS, texts));
        try (AutoCloseable database = loaded.database();
                Analyst analyst = new Analyst(folder.resolve("workspace"))) {
            analyst.add("s", loaded.location());
            String numbers =
                    IntStream.rangeClosed(12, 100_000).mapToObj(String::valueOf).collect(joining(","));
            String words = Stream.concat(
                            AwkwardTextTest.TEXTS.stream(),
                            IntStream.range(0, 100_000).mapToObj(i -> "v" + i))
                    .map(AwkwardTextTest::literal)
                    .collect(joining(","));

            assertThat(analyst.rows("SELECT id FROM s.items WHERE id IN (" + numbers + ")"))
                    .containsExactly("12");
            assertThat(analyst.rows("SELECT s FROM s.texts WHERE s IN (" + words + ")"))
                    .containsExactlyInAnyOrderElementsOf(AwkwardTextTest.TEXTS);
        }
    }
}
