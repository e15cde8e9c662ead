package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.HsqlDatabase;
import dev.weft.mediator.Result;
import dev.weft.mediator.SourceRequest;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Uses one workspace through the public API, and gives answers in forms that are short to assert. */
public final class Analyst implements AutoCloseable {
    public final Weft weft;

    public Analyst(Path workspace) {
        weft = Weft.open(workspace);
    }

    public void add(String name, String location) {
        add(name, location, List.of(), List.of());
    }

    /** Gives the notes on what was added. */
    List<String> add(String name, String location, List<String> include, List<String> exclude) {
        List<Path> driver = location.startsWith(HsqlDatabase.SCHEME) ? List.of(HsqlDatabase.driver()) : List.of();
        try (Result added =
                weft.add(new SourceRequest(name, location, include, exclude, driver, false), new Cancellation())) {
            return added.notes();
        }
    }

    /** Each row as its values, parted by {@code |}. */
    public List<String> rows(String sql) {
        return lines(weft.sql(sql, new Cancellation()));
    }

    /** The rows that come when the stores only send columns. */
    List<String> rowsWithoutPushdown(String sql) {
        return lines(weft.sql(sql, SqlOptions.DEFAULT.withPushdown(false), new Cancellation()));
    }

    /** Any result in the form of {@link #rows}. */
    public static List<String> lines(Result result) {
        return result.toList().stream()
                .map(row -> row.stream()
                        .map(value -> value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    /** How many rows a source really sends for a query. */
    long fetchedFrom(String source, String sql) {
        Matcher rows = Pattern.compile("(?s)sent to " + source + ":.*?real rows ([\\d,]+),")
                .matcher(explain("ANALYZE " + sql));
        return rows.results()
                .mapToLong(found -> Long.parseLong(found.group(1).replace(",", "")))
                .reduce(Long::sum)
                .orElseThrow();
    }

    /** Each column of the answer as its name and type. */
    List<String> columns(String sql) {
        try (Result result = weft.sql(sql, new Cancellation())) {
            return result.fields().stream()
                    .map(field -> field.name() + " " + field.type())
                    .toList();
        }
    }

    List<String> tables() {
        return weft.tables(new Cancellation()).toList().stream()
                .map(row -> String.valueOf(row.get(0)))
                .toList();
    }

    /** What the source is sent for a query that reads one table. */
    String sentTo(String source, String sql) {
        Matcher request =
                Pattern.compile("sent to " + source + ":\n((?:  .*\n)+)").matcher(explain(sql));
        assertThat(request.find()).isTrue();
        return request.group(1);
    }

    /** Whether the source is sent a filter, and the engine is left with none. */
    boolean isFilteredBy(String source, String sql) {
        String sent = sentTo(source, sql);
        return (sent.contains("WHERE") || sent.contains("$match"))
                && !explain(sql).replace(sent, "").contains("WHERE");
    }

    private String explain(String sql) {
        return String.join("\n", rows("EXPLAIN " + sql));
    }

    @Override
    public void close() {
        weft.close();
    }
}
