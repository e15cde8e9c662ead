package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A large table is sent the keys of a small one, and sends back only their rows. */
class JoinKeysTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MONGODB", "MARIADB", "JDBC", "SQLITE", "TRINO"})
    void onlyTheMatchingRowsAreFetched(Store store, @TempDir Path folder) throws Exception {
        TestTable large = new TestTable(
                "large",
                List.of("id bigint", "name text"),
                IntStream.range(0, 15_000).mapToObj(id -> id + "|n" + id).toList());
        Path ids = Files.write(
                folder.resolve("ids.csv"),
                Stream.concat(Stream.of("id,name"), IntStream.range(0, 300).mapToObj(i -> i * 50 + ",n" + i * 50))
                        .toList());
        Store.Loaded loaded = store.load(folder, List.of(large));
        try (AutoCloseable database = loaded.database();
                Analyst analyst = new Analyst(folder.resolve("workspace"))) {
            analyst.add("s", loaded.location());
            analyst.add("f", ids.toString());
            for (String key : List.of("id", "name")) {
                String sql = "SELECT * FROM s.large JOIN f.ids USING (" + key + ")";
                assertThat(analyst.rows(sql)).hasSize(300);
                assertThat(analyst.fetchedFrom("s", sql))
                        .as("%s, %s", store, key)
                        .isEqualTo(300);
            }
        }
    }
}
