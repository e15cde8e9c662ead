package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code SAME} and {@code MEMBER_OF} give one answer wherever the tables live, and the engine does their joins. */
class TypedOperationsConformanceTest {
    @ParameterizedTest
    @EnumSource(Store.class)
    void joinsOnNormalFormsAndRanges(Store store, @TempDir Path folder) throws Exception {
        TestTable clicks = TestTable.of("clicks", "n bigint, ip text", """
                1 | 10.0.0.9
                2 | 2001:DB8::7
                3 | 10.0.1.0
                4 | junk
                5 | ~
                """);
        TestTable blocks = TestTable.of("blocks", "net text, zip text, low bigint, high bigint", """
                10.0.0.0/24   | 00501-1234 | 1 | 2
                2001:db8::/32 | 10001      | 2 | ~
                """);
        TestTable census = TestTable.of("census", "zip bigint, income bigint", """
                501   | 7
                10001 | 8
                """);
        Store.Loaded loaded =
                store.load(Files.createDirectory(folder.resolve("store")), List.of(clicks, blocks, census));
        try (AutoCloseable database = loaded.database();
                Analyst analyst = new Analyst(folder.resolve("workspace"))) {
            analyst.add("s", loaded.location());
            Map<String, List<String>> answers = Map.of(
                    "SELECT n, income FROM s.clicks, s.census c, s.blocks b WHERE MEMBER_OF(ip, net) AND SAME(b.zip, c.zip)",
                    List.of("1|7", "2|8"),
                    "SELECT n, low FROM s.clicks JOIN s.blocks ON MEMBER_OF(n, low, high)",
                    List.of("1|1", "2|1"));
            answers.forEach((query, rows) -> {
                assertThat(analyst.rows(query)).containsExactlyInAnyOrderElementsOf(rows);
                assertThat(String.join("\n", analyst.rows("EXPLAIN ANALYZE " + query)))
                        .containsPattern("(IE|MERGE)_JOIN")
                        .doesNotContain("CROSS_PRODUCT", "NESTED_LOOP", "BLOCKWISE");
            });
            assertThat(analyst.rows("SELECT n FROM s.clicks WHERE NOT MEMBER_OF(ip, '10.0.0.0/23')"))
                    .containsExactlyInAnyOrder("2", "4");
        }
    }
}
