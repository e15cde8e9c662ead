package dev.weft.mediator.quality;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
        try {
            Path folder = Files.createDirectories(root.resolve("lake"));
            Files.write(
                    folder.resolve(table + ".csv"),
                    Stream.concat(
                                    Stream.of(header),
                                    IntStream.rangeClosed(1, rows).mapToObj(line))
                            .toList());
            if (!isAdded) {
                weft.add("lake", folder.toString(), new Cancellation()).close();
                isAdded = true;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<List<Object>> sql(String query) {
        return weft.sql(query, new Cancellation()).toList();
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
