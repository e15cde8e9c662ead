package dev.weft.benchmarks.types;

import dev.weft.benchmarks.Timing;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.semantic.Clues;
import dev.weft.linkage.semantic.RowSample;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Times the inference of semantic types against testing every type on every distinct value. Takes the rows per column. */
public final class InferenceBenchmark {
    private static final TypeLibrary LIBRARY = new TypeLibrary(List.of(), TypeLibrary.USUAL_THRESHOLD);

    private InferenceBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        int rows = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100_000;
        List<GeneratedColumn> columns = GeneratedColumn.all(rows);
        long values =
                columns.stream().mapToLong(column -> column.values().size()).sum();
        // The baseline needs the same evidence of names and spread, and gets its sample for free.
        List<Clues> clues = columns.stream()
                .map(column ->
                        new Clues(Names.words(column.name()), sample(column).values()))
                .toList();

        Map<String, String> exhaustive = new TreeMap<>();
        double slow = Timing.warmSeconds(1, () -> {
            for (int at = 0; at < columns.size(); at++) {
                exhaustive.put(columns.get(at).name(), testingEverything(columns.get(at), clues.get(at), rows));
            }
        });
        Map<String, String> inferred = new TreeMap<>();
        double fast = Timing.warmSeconds(
                1,
                () -> columns.forEach(column -> inferred.put(
                        column.name(),
                        TypeInference.infer(LIBRARY, Names.words(column.name()), sample(column), column)
                                .map(SemanticType::name)
                                .orElse(""))));

        System.out.printf(
                Locale.ROOT,
                "%d columns of %,d rows, %,d distinct values, %d types%n",
                columns.size(),
                rows,
                values,
                LIBRARY.types().size());
        System.out.printf(Locale.ROOT, "every type on every value: %.3f s, %,.0f values/s%n", slow, values / slow);
        System.out.printf(
                Locale.ROOT, "Weft: %.3f s, %,.0f values/s, %.1f times as fast%n", fast, values / fast, slow / fast);
        Map<String, String> made =
                columns.stream().collect(Collectors.toMap(GeneratedColumn::name, GeneratedColumn::expected));
        if (!inferred.equals(exhaustive) || !inferred.equals(made)) {
            throw new IllegalStateException(
                    "The types differ. Weft: " + inferred + ". Baseline: " + exhaustive + ". Made as: " + made);
        }
        System.out.println("Both found the types that the columns were made with.");
    }

    private static RowSample sample(GeneratedColumn column) {
        RowSample sample = new RowSample();
        column.forEach(sample::add);
        return sample;
    }

    private static String testingEverything(GeneratedColumn column, Clues clues, int rows) {
        List<String> holding = new ArrayList<>();
        for (SemanticType type : LIBRARY.types()) {
            long[] misfits = {0};
            column.forEach((value, count) -> misfits[0] += TypeInference.isMisfit(type, value) ? count : 0);
            if ((double) (rows - misfits[0]) >= LIBRARY.threshold() * rows && type.suits(clues)) {
                holding.add(type.name());
            }
        }
        return holding.isEmpty() ? "" : holding.get(0);
    }
}
