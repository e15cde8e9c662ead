package dev.weft.benchmarks.cleaning;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Scores the suspects that Weft names in each set of a folder against the set's clean copy. */
public final class CleaningBenchmark {
    static final double APPLIED = 0.9;

    private CleaningBenchmark() {}

    /** Takes a folder whose sub-folders each hold dirty.csv and clean.csv, and perhaps {@code --answers}. */
    public static void main(String[] arguments) throws IOException {
        List<Path> sets;
        try (Stream<Path> folders = Files.list(Path.of(arguments[0]))) {
            sets = folders.filter(it -> Files.exists(it.resolve("dirty.csv")))
                    .sorted()
                    .toList();
        }
        System.out.println("| set | precision | recall | F1 | sure repairs | right | clean cells | mean score |");
        System.out.println("| --- | --- | --- | --- | --- | --- | --- | --- |");
        double sum = 0;
        for (Path set : sets) {
            try (DirtyTable table = new DirtyTable(set)) {
                sum += withoutAnswers(String.valueOf(set.getFileName()), table);
            }
        }
        System.out.printf(Locale.ROOT, "%nMean F1 with no answers: %.2f%n", sum / sets.size());
        if (List.of(arguments).contains("--answers")) {
            withAnswers(sets);
        }
    }

    private static void withAnswers(List<Path> sets) throws IOException {
        System.out.printf(
                "%n| set | answers | precision | recall | F1 | unanswered | repair F1 | unanswered | sure repairs | right |%n");
        System.out.println("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |");
        double[] means = new double[4];
        for (Path set : sets) {
            try (DirtyTable table = new DirtyTable(set)) {
                AnsweredSet taught = new AnsweredSet(table);
                Accuracy found = taught.found(true);
                Accuracy sure = taught.repaired(false, APPLIED);
                double[] scores = {
                    found.f1(),
                    taught.found(false).f1(),
                    taught.repaired(true, 0).f1(),
                    taught.repaired(false, 0).f1()
                };
                Arrays.setAll(means, at -> means[at] + scores[at] / sets.size());
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %d | %.3f | %.3f | %.3f | %.3f | %.3f | %.3f | %,d | %,d |%n",
                        set.getFileName(),
                        taught.answers(),
                        found.precision(),
                        found.recall(),
                        scores[0],
                        scores[1],
                        scores[2],
                        scores[3],
                        sure.claimed(),
                        sure.right());
            }
        }
        System.out.printf(
                Locale.ROOT,
                "| mean | | | | %.3f | %.3f | %.3f | %.3f | | |%n",
                means[0],
                means[1],
                means[2],
                means[3]);
    }

    private static double withoutAnswers(String name, DirtyTable table) {
        Map<Cell, DirtyTable.Suspect> suspects = table.suspects();
        Set<Cell> flagged = new HashSet<>(suspects.keySet());
        flagged.addAll(table.readAsNull());
        Set<Cell> wrong = table.wrong();
        Accuracy found = Accuracy.of(flagged, wrong);
        Map<Cell, DirtyTable.Suspect> sure = Maps.filterValues(suspects, it -> it.confidence() >= APPLIED);
        long right = sure.entrySet().stream()
                .filter(it -> table.clean(it.getKey())
                        .equals(Objects.toString(it.getValue().suggestion(), "")))
                .count();
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f | %.2f | %.2f | %,d | %,d | %.3f | %.3f |%n",
                name,
                found.precision(),
                found.recall(),
                found.f1(),
                sure.size(),
                right,
                1 - (double) wrong.size() / table.size(),
                table.cleanliness());
        return found.f1();
    }
}
