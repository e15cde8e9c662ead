package dev.weft.mediator.discovery;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.CsvFile;
import dev.weft.mediator.Result;
import dev.weft.mediator.SourceRequest;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Folders of CSV files, and a workspace over them. */
final class Lake implements AutoCloseable {
    final Weft weft;
    private final Path root;

    Lake(Path root) {
        this.root = root;
        this.weft = Weft.open(root.resolve("workspace"));
    }

    /** The file of {@code source.table}. */
    Path file(String table) {
        return root.resolve(table.replaceFirst("\\.", "/") + ".csv");
    }

    /** Writes a table, whose rows are numbered from 1. */
    void write(String table, String header, int rows, IntFunction<String> row) {
        CsvFile.write(file(table), header, rows, row);
    }

    void add(String source, String... exclude) {
        weft.add(
                SourceRequest.of(source, root.resolve(source).toString()).withExclude(List.of(exclude)),
                new Cancellation());
    }

    String profile(String... sources) {
        return weft.profile(List.of(sources), false, Progress.NONE, new Cancellation())
                .notes()
                .get(0);
    }

    List<String> search(String text) {
        return weft.search(text, 10).toList().stream()
                .map(hit -> hit.get(0) + "." + hit.get(1))
                .toList();
    }

    List<String> foreignKeys() {
        return weft.links(Optional.empty(), Optional.of("foreign-key")).toList().stream()
                .map(link -> link.get(1) + "" + link.get(2) + " " + link.get(3) + link.get(4))
                .toList();
    }

    List<Map<String, Object>> paths(String... columns) {
        return named(weft.paths(List.of(columns), 10, new Cancellation()));
    }

    List<Map<String, Object>> sql(Object query) {
        return named(weft.sql(query.toString(), new Cancellation()));
    }

    static List<Map<String, Object>> named(Result result) {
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

    @Override
    public void close() {
        weft.close();
    }
}
