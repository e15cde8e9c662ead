package dev.weft.benchmarks.tpch;

import com.google.common.io.Resources;
import dev.weft.benchmarks.tpch.TpchDatabases.Layout;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The 22 queries, as the generator's own jar has them. */
final class TpchQueries {
    static final List<Integer> NUMBERS = IntStream.rangeClosed(1, 22).boxed().toList();

    private static final Pattern TABLE = Pattern.compile(
            "(?<!AS |WHEN |BY\\s{1,9}|SELECT\\s{1,9})\\b(" + String.join("|", TpchDatabases.tables()) + ")\\b");

    private TpchQueries() {}

    /** For one database that holds everything. The view of query 15 becomes a common table expression. */
    static String text(int number) throws IOException {
        return Resources.toString(
                        Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), StandardCharsets.UTF_8)
                .replaceAll("(?m)^--.*", "")
                .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
                .replace(";", "")
                .strip();
    }

    /** With each table named by its database and schema, which both Weft and Trino understand. */
    static String text(int number, Layout layout) throws IOException {
        return TABLE.matcher(text(number))
                .replaceAll(table -> layout.databaseOf(table.group()) + ".public." + table.group());
    }
}
