package dev.weft.benchmarks.cleaning;

import static java.util.Objects.requireNonNull;

import com.opencsv.CSVWriter;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.benchmarks.CsvFiles;
import dev.weft.benchmarks.Scratch;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table with errors in a workspace of its own, and the same table without them. A first column is added that numbers
 * the rows, so that a row's key gives its place.
 */
final class DirtyTable implements AutoCloseable {
    static final String NAME = "data.dirty";

    /** What {@code errors} says of a cell. */
    record Suspect(@Nullable String suggestion, double confidence) {}

    private final Scratch scratch = new Scratch();
    private final List<List<String>> dirty;
    private final List<List<String>> clean;
    private final List<String> columns;
    private final Weft weft;

    /** Reads dirty.csv and clean.csv, which have the same rows in the same order. */
    DirtyTable(Path folder) throws IOException {
        List<List<String>> lines = read(folder.resolve("dirty.csv"));
        List<List<String>> cleanLines = read(folder.resolve("clean.csv"));
        dirty = lines.subList(1, lines.size());
        clean = cleanLines.subList(1, cleanLines.size());
        Path data = Files.createDirectory(scratch.folder().resolve("data"));
        try (CSVWriter out = new CSVWriter(Files.newBufferedWriter(data.resolve("dirty.csv")))) {
            for (int line = 0; line < lines.size(); line++) {
                String number = line == 0 ? "benchmark_row_id" : String.valueOf(line);
                out.writeNext(
                        Stream.concat(Stream.of(number), lines.get(line).stream())
                                .toArray(String[]::new),
                        false);
            }
        }
        weft = Weft.open(scratch.folder());
        weft.add("data", data.toString(), new Cancellation()).close();
        try (Result rows = weft.sql("SELECT * FROM " + NAME + " LIMIT 0", new Cancellation())) {
            columns = rows.fields().stream().skip(1).map(Field::name).toList();
        }
    }

    private static List<List<String>> read(Path file) throws IOException {
        return CsvFiles.read(file).stream().map(List::of).toList();
    }

    Weft weft() {
        return weft;
    }

    int width() {
        return columns.size();
    }

    int size() {
        return dirty.size() * columns.size();
    }

    /** The cell of a row key and a column's name, as Weft shows them. */
    Cell cell(@Nullable Object row, @Nullable Object column) {
        return new Cell(Integer.parseInt(String.valueOf(row)) - 1, columns.indexOf(String.valueOf(column)));
    }

    String dirty(Cell cell) {
        return dirty.get(cell.row()).get(cell.column());
    }

    String clean(Cell cell) {
        return clean.get(cell.row()).get(cell.column());
    }

    /** The cells whose text differs. */
    Set<Cell> wrong() {
        return IntStream.range(0, size())
                .mapToObj(at -> new Cell(at / columns.size(), at % columns.size()))
                .filter(cell -> !dirty(cell).equals(clean(cell)))
                .collect(Collectors.toSet());
    }

    Map<Cell, Suspect> suspects() {
        Map<Cell, Suspect> suspects = new HashMap<>();
        for (List<@Nullable Object> row :
                weft.errors(NAME, Integer.MAX_VALUE, new Cancellation()).toList()) {
            double confidence = row.get(6) instanceof Double known ? known : 0;
            suspects.put(cell(row.get(0), row.get(1)), new Suspect((String) row.get(5), confidence));
        }
        return suspects;
    }

    /** The cells that hold a spelling of "missing", and are read as NULL. Empty ones are not among them. */
    Set<Cell> readAsNull() {
        Set<Cell> cells = new HashSet<>();
        for (List<@Nullable Object> row :
                weft.sql("SELECT * FROM " + NAME, new Cancellation()).toList()) {
            for (int column = 0; column < columns.size(); column++) {
                Cell cell = cell(row.get(0), columns.get(column));
                if (row.get(column + 1) == null && !dirty(cell).isEmpty()) {
                    cells.add(cell);
                }
            }
        }
        return cells;
    }

    /** The mean score of the cells. */
    double cleanliness() {
        String sum = columns.stream()
                .map(column -> "avg(CLEANLINESS(\"" + column.replace("\"", "\"\"") + "\"))")
                .collect(Collectors.joining(" + "));
        Object total = weft.sql("SELECT " + sum + " FROM " + NAME, new Cancellation())
                .toList()
                .get(0)
                .get(0);
        return ((Number) requireNonNull(total)).doubleValue() / columns.size();
    }

    @Override
    public void close() throws IOException {
        weft.close();
        scratch.close();
    }
}
