package dev.weft.mediator;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** A workspace over folders of CSV files that a test writes. */
public final class Lake implements AutoCloseable {
    public final Path root;
    public final Weft weft;
    private boolean isAdded;

    public Lake(Path root) {
        this.root = root;
        this.weft = Weft.open(root);
    }

    /** The file of {@code source.table}. */
    public Path file(String table) {
        return root.resolve(table.replaceFirst("\\.", "/") + ".csv");
    }

    /** Writes a table whose lines are numbered from 1. One with no source lies in {@code lake}, which is added. */
    public void write(String table, String header, int rows, IntFunction<String> line) {
        boolean hasSource = table.contains(".");
        CsvFile.write(file(hasSource ? table : "lake." + table), header, rows, line);
        if (!hasSource && !isAdded) {
            add("lake");
            isAdded = true;
        }
    }

    public void write(String table, String header, String... lines) {
        write(table, header, lines.length, line -> lines[line - 1]);
    }

    public void add(String source, String... exclude) {
        weft.add(
                SourceRequest.of(source, root.resolve(source).toString()).withExclude(List.of(exclude)),
                new Cancellation());
    }

    public String profile(String... sources) {
        return weft.profile(List.of(sources), false, Progress.NONE, new Cancellation())
                .notes()
                .get(0);
    }

    public List<String> search(String text) {
        return weft.search(text, 10).toList().stream()
                .map(hit -> hit.get(0) + "." + hit.get(1))
                .toList();
    }

    public List<String> foreignKeys() {
        return weft.links(Optional.empty(), Optional.of("foreign-key")).toList().stream()
                .map(link -> link.get(1) + "" + link.get(2) + " " + link.get(3) + link.get(4))
                .toList();
    }

    public List<Map<String, Object>> paths(String... columns) {
        return named(weft.paths(List.of(columns), 10, new Cancellation()));
    }

    public List<Map<String, Object>> namedRows(Object query) {
        return named(weft.sql(query.toString(), new Cancellation()));
    }

    public static List<Map<String, Object>> named(Result result) {
        return result.toList().stream()
                .map(row -> {
                    Map<String, Object> cells = new LinkedHashMap<>();
                    for (int at = 0; at < row.size(); at++) {
                        cells.put(result.fields().get(at).name(), row.get(at));
                    }
                    return cells;
                })
                .toList();
    }

    public List<List<Object>> sql(String query) {
        return sql(query, SqlOptions.DEFAULT);
    }

    public List<List<Object>> sql(String query, SqlOptions options) {
        return weft.sql(query, options, new Cancellation()).toList();
    }

    /** Each row as text, in the order of those texts. */
    public List<String> sortedRows(String query) {
        return sql(query).stream().map(Object::toString).sorted().toList();
    }

    /** What a statement says, a line for each note. */
    public String notes(String statement) {
        try (Result result = weft.sql(statement, new Cancellation())) {
            return String.join("\n", result.notes());
        }
    }

    public double number(String query) {
        return ((Number) requireNonNull(sql(query).get(0).get(0))).doubleValue();
    }

    public List<List<Object>> errors(String table) {
        return weft.errors("lake." + table, Integer.MAX_VALUE, new Cancellation())
                .toList();
    }

    /** Each suspect as {@code row column=value}, followed by {@code -> suggestion} if it has one. */
    public List<String> suspects(String table) {
        return errors(table).stream()
                .map(it ->
                        it.get(0) + " " + it.get(1) + "=" + it.get(2) + (it.get(5) == null ? "" : " -> " + it.get(5)))
                .toList();
    }

    @Override
    public void close() {
        weft.close();
    }
}
