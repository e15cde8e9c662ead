package dev.weft.integration.sources;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What every source must do. Each subclass is one topic, and runs once for each {@link Store}, which holds the same
 * tables as the source {@code s}. The source {@code plain} holds them as files, to which no work is ever pushed.
 */
@ParameterizedClass
@EnumSource(Store.class)
abstract class Conformance {
    static final TestTable ITEMS = TestTable.of(
            "items",
            "id bigint, n bigint, s text, price decimal, weight double, sold boolean, day date, at timestamptz",
            """
            1 | 7  | apple    | 0.10  | 0.5   | true  | 2024-02-29 | 2024-03-31T00:30:00Z
            2 | 8  | Mango    | 1.25  | -1.5  | false | 2023-12-31 | 2024-03-31T01:30:00.250Z
            3 | ~  | ~        | ~     | ~     | ~     | ~          | ~
            4 | ~  | ~        | ~     | ~     | ~     | ~          | ~
            5 | -3 | Zebra    | 19.99 | 2.25  | true  | 1969-07-20 | 1969-07-20T20:17:00Z
            6 | 0  | APPLE    | -0.30 | 0.125 | false | 2024-03-01 | 2024-10-27T00:30:00Z
            7 | 7  | c++ (v2) | 7.00  | 7     | true  | 2024-02-29 | 2024-10-27T01:30:00Z
            8 | 15 | cc v2    | 0.01  | 100   | ~     | ~          | ~
            9 | 9007199254740993 | it's "50%" [*] \\ $x | 2.50 | 0.1 | ~ | ~ | ~
            10 | 1 | 😀       | 3.00  | 3     | ~     | ~          | ~
            11 | 2 | ｚ        | 3.00  | 3     | ~     | ~          | ~
            12 | 3 |          | 3.00  | 3     | ~     | ~          | ~
            """);
    static final TestTable PEOPLE = TestTable.of("people", "id bigint, name text, zip text, salary bigint", """
            1 | Ada | 00501 | 987654321
            2 | Bo  | 10001 | 123456789
            """);
    static final TestTable ODD_NAMES =
            TestTable.of("Order Lines", "Qty bigint, unit \"price\" bigint, größe text", """
            2 | 30 | XL
            """);

    static Store.Loaded loaded;
    static Analyst analyst;

    @Parameter
    Store store;

    @BeforeParameterizedClassInvocation
    static void load(Store store, @TempDir Path folder) throws Exception {
        List<TestTable> tables = List.of(ITEMS, PEOPLE, ODD_NAMES);
        analyst = new Analyst(folder.resolve("workspace"));
        loaded = store.load(Files.createDirectory(folder.resolve("store")), tables);
        analyst.add("s", loaded.location());
        analyst.add(
                "plain",
                Store.FILES
                        .load(Files.createDirectory(folder.resolve("plain")), tables)
                        .location());
    }

    @AfterParameterizedClassInvocation
    static void drop() throws Exception {
        analyst.close();
        if (loaded != null) {
            loaded.database().close();
            loaded = null;
        }
    }
}
