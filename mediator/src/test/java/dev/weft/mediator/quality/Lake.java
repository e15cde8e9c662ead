package dev.weft.mediator.quality;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.CsvFile;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** A workspace with one source, {@code lake}: a folder of CSV files that a test writes. */
final class Lake implements AutoCloseable {
    final Path root;
    final Weft weft;
    private boolean isAdded;

    Lake(Path root) {
        this.root = root;
        this.weft = Weft.open(root);
    }

    /** Writes a table whose lines are numbered from 1. */
    void write(String table, String header, int rows, IntFunction<String> line) {
        Path folder = root.resolve("lake");
        CsvFile.write(folder.resolve(table + ".csv"), header, rows, line);
        if (!isAdded) {
            weft.add("lake", folder.toString(), new Cancellation()).close();
            isAdded = true;
        }
    }

    void write(String table, String header, String... lines) {
        write(table, header, lines.length, line -> lines[line - 1]);
    }

    void profile() {
        weft.profile(List.of(), false, Progress.NONE, new Cancellation()).close();
    }

    List<List<Object>> sql(String query) {
        return sql(query, SqlOptions.DEFAULT);
    }

    List<List<Object>> sql(String query, SqlOptions options) {
        return weft.sql(query, options, new Cancellation()).toList();
    }

    /** Each row as text, in the order of those texts. */
    List<String> sortedRows(String query) {
        return sql(query).stream().map(Object::toString).sorted().toList();
    }

    /** What a statement says, a line for each note. */
    String notes(String statement) {
        try (Result result = weft.sql(statement, new Cancellation())) {
            return String.join("\n", result.notes());
        }
    }

    double number(String query) {
        return ((Number) requireNonNull(sql(query).get(0).get(0))).doubleValue();
    }

    List<List<Object>> errors(String table) {
        return weft.errors("lake." + table, Integer.MAX_VALUE, new Cancellation())
                .toList();
    }

    /** Each suspect as {@code row column=value}, followed by {@code -> suggestion} if it has one. */
    List<String> suspects(String table) {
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
