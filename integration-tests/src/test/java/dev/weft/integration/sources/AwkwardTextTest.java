package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Names and values that look like some store's syntax reach every store as data. */
class AwkwardTextTest {
    static final List<String> TEXTS = List.of(
            "it's",
            "a\"b",
            "back\\slash\\",
            "\\'",
            "$1",
            "$T",
            "$$",
            "?",
            "??",
            "{x}",
            "{fn now()}",
            "%_",
            ":name",
            "a;--b",
            "/*",
            "a,b",
            "a`b",
            "$where",
            "ß😀",
            "x y");

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** MariaDB has no names beyond Unicode's first plane. */
    private static String columnName(Store store, String text) {
        return store == Store.MARIADB ? text.replace("😀", "") : text;
    }

    @ParameterizedTest
    @EnumSource(Store.class)
    void staysData(Store store, @TempDir Path folder) throws Exception {
        TestTable values = new TestTable("it's a {t}", List.of("s text"), TEXTS);
        TestTable names = new TestTable(
                "names",
                TEXTS.stream().map(text -> columnName(store, text) + " bigint").toList(),
                List.of(String.join("|", Collections.nCopies(TEXTS.size(), "7"))));
        Store.Loaded loaded = store.load(Files.createDirectory(folder.resolve("store")), List.of(values, names));
        try (AutoCloseable database = loaded.database();
                Analyst analyst = new Analyst(folder.resolve("workspace"))) {
            analyst.add("s", loaded.location());
            String where = "SELECT s FROM s.\"it's a {t}\" WHERE s ";
            for (String text : TEXTS) {
                String name = '"' + store.spelt(columnName(store, text)).replace("\"", "\"\"") + '"';
                assertThat(analyst.rows(where + "= " + literal(text))).containsExactly(text);
                assertThat(analyst.rows(where + "LIKE " + literal(text.replaceAll("[%_\\\\]", "\\\\$0"))))
                        .containsExactly(text);
                assertThat(analyst.rows(
                                "SELECT " + name + ", " + literal(text) + " FROM s.names WHERE " + name + " = 7"))
                        .containsExactly("7|" + text);
            }
            String all = TEXTS.stream().map(AwkwardTextTest::literal).collect(Collectors.joining(","));
            assertThat(analyst.rows(where + "IN (" + all + ")")).containsExactlyInAnyOrderElementsOf(TEXTS);
            assertThat(analyst.rows(where + "= 'x y\0'")).isEmpty();
            assertThat(analyst.rows(where + "IN ('?', '$1\0')")).containsExactly("?");
            assertThat(analyst.rows(where + "LIKE 'x y\0%'")).isEmpty();
            assertThat(analyst.rows(where + "<> 'x y\0'")).hasSameSizeAs(TEXTS);
        }
    }
}
