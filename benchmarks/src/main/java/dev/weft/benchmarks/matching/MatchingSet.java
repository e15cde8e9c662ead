package dev.weft.benchmarks.matching;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.benchmarks.CsvFiles;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.missing.Blanking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Records with their true pairs, read without a workspace from left.csv and right.csv, or records.csv, and matches.csv.
 *
 * @param numbers for each input, the record of each value in its first column
 */
record MatchingSet(Corpus corpus, PairList truth, List<Map<String, Integer>> numbers) {
    static MatchingSet read(Path folder) throws IOException {
        List<Corpus.Input> inputs = new ArrayList<>();
        List<Map<String, Integer>> numbers = new ArrayList<>();
        int next = 0;
        for (String table : tables(folder)) {
            List<String[]> lines = CsvFiles.read(folder.resolve(table + ".csv"));
            String[] header = lines.remove(0);
            lines.sort(Comparator.comparing(line -> Arrays.copyOfRange(line, 1, line.length), Arrays::compare));
            Map<String, Integer> byId = new HashMap<>();
            for (String[] line : lines) {
                byId.put(line[0], next++);
            }
            numbers.add(byId);
            inputs.add(input(header, lines));
        }
        Map<String, Integer> left = numbers.get(0);
        Map<String, Integer> right = numbers.get(numbers.size() - 1);
        PairList truth = PairList.of(CsvFiles.read(folder.resolve("matches.csv")).stream()
                .skip(1)
                .mapToLong(ids -> PairList.pack(requireNonNull(left.get(ids[0])), requireNonNull(right.get(ids[1])))));
        return new MatchingSet(new Corpus(inputs), truth, numbers);
    }

    static List<String> tables(Path folder) {
        return Files.exists(folder.resolve("records.csv")) ? List.of("records") : List.of("left", "right");
    }

    /** The true answer to a question. */
    Label answer(int one, int other) {
        return new Label(Math.min(one, other), Math.max(one, other), truth.indexOf(one, other) >= 0);
    }

    double precision(PairList found) {
        return found.size() == 0 ? 1 : (double) right(found) / found.size();
    }

    double recall(PairList found) {
        return (double) right(found) / truth.size();
    }

    double f1(PairList found) {
        return 2.0 * right(found) / (found.size() + truth.size());
    }

    private long right(PairList found) {
        return IntStream.range(0, truth.size())
                .filter(at -> found.indexOf(truth.left(at), truth.right(at)) >= 0)
                .count();
    }

    private static Corpus.Input input(String[] header, List<String[]> lines) {
        List<Corpus.Column> columns = IntStream.range(1, header.length)
                .mapToObj(at -> new Corpus.Column(header[at], type(lines, at), Optional.empty()))
                .toList();
        List<@Nullable String[]> rows = new ArrayList<>();
        for (String[] line : lines) {
            @Nullable String[] row = new String[columns.size()];
            Arrays.setAll(row, at -> line[at + 1].isEmpty() ? null : line[at + 1]);
            rows.add(row);
        }
        Blanking.blank(rows);
        return new Corpus.Input(columns, rows);
    }

    private static DataType type(List<String[]> lines, int column) {
        List<String> values = lines.stream()
                .map(line -> line[column])
                .filter(value -> !value.isEmpty())
                .toList();
        if (values.stream().allMatch(value -> value.matches("0|-?[1-9]\\d{0,17}"))) {
            return DataType.BIGINT;
        }
        return values.stream().allMatch(value -> value.matches("-?(0|[1-9]\\d*)(\\.\\d+)?"))
                ? DataType.DOUBLE
                : DataType.TEXT;
    }
}
