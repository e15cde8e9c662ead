package dev.weft.benchmarks.keys.data;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.opencsv.CSVWriterBuilder;
import com.opencsv.ICSVWriter;
import com.opencsv.RFC4180Parser;
import dev.weft.benchmarks.CsvFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tables of text, and the foreign keys among them.
 *
 * @param tables by {@code source.table}, the columns by name; an empty cell is NULL
 */
public record Database(String name, Map<String, Map<String, List<String>>> tables, Set<Reference> references) {
    private static final String SOURCE = "db.";
    private static final Splitter COMMAS = Splitter.on(',');

    /**
     * Reads a folder with, for each database, a folder {@code NAME} of CSV files and {@code NAME.keys.tsv}: a header,
     * then referring table, its columns, key table and its columns.
     */
    public static List<Database> readAll(Path folder) throws IOException {
        List<Database> databases = new ArrayList<>();
        for (Path entry : entries(folder)) {
            if (Files.isDirectory(entry)) {
                databases.add(read(entry));
            }
        }
        return databases;
    }

    private static Database read(Path folder) throws IOException {
        String name = folder.getFileName().toString();
        Map<String, Map<String, List<String>>> tables = new LinkedHashMap<>();
        for (Path file : entries(folder)) {
            tables.put(SOURCE + MoreFiles.getNameWithoutExtension(file), columns(file));
        }
        Set<Reference> references = Files.readAllLines(folder.resolveSibling(name + ".keys.tsv")).stream()
                .skip(1)
                .map(Splitter.on('\t')::splitToList)
                .map(cells -> Reference.of(
                        SOURCE + cells.get(0),
                        COMMAS.splitToList(cells.get(1)),
                        SOURCE + cells.get(2),
                        COMMAS.splitToList(cells.get(3))))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return new Database(name, tables, references);
    }

    private static List<Path> entries(Path folder) throws IOException {
        return MoreFiles.listFiles(folder).stream().sorted().toList();
    }

    private static Map<String, List<String>> columns(Path file) throws IOException {
        List<String[]> rows = CsvFiles.read(file);
        Map<String, List<String>> columns = new LinkedHashMap<>();
        IntStream.range(0, rows.get(0).length)
                .forEach(at -> columns.put(
                        rows.get(0)[at],
                        rows.stream().skip(1).map(row -> row[at]).toList()));
        return columns;
    }

    /** Writes a folder of CSV files for each source, and returns the sources' names. */
    public Set<String> write(Path folder) throws IOException {
        Set<String> sources = new TreeSet<>();
        for (var table : tables.entrySet()) {
            Path file = folder.resolve(table.getKey().replaceFirst("\\.", "/") + ".csv");
            sources.add(table.getKey().substring(0, table.getKey().indexOf('.')));
            MoreFiles.createParentDirectories(file);
            List<List<String>> columns = List.copyOf(table.getValue().values());
            try (ICSVWriter writer = new CSVWriterBuilder(Files.newBufferedWriter(file))
                    .withParser(new RFC4180Parser())
                    .build()) {
                writer.writeNext(table.getValue().keySet().toArray(String[]::new), false);
                IntStream.range(0, columns.get(0).size())
                        .forEach(row -> writer.writeNext(
                                columns.stream().map(column -> column.get(row)).toArray(String[]::new), false));
            }
        }
        return sources;
    }
}
