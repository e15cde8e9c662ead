package dev.weft.benchmarks.matching;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.Scratch;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.job.MatchJob;
import dev.weft.cleaning.entity.judge.Estimate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * F1 of learned matches with no labels and with some, how much blocking keeps, how long a batch of questions takes, and
 * whether the estimates hold. Arguments: a folder of sets, then optionally the number of seeds and the names of sets.
 */
public final class MatchingBenchmark {
    private static final int USUAL_SEEDS = 3;
    private static final List<Integer> LABELS = List.of(0, 100, 300);

    /** A result as it was shown, beside the truth. */
    private record Reading(int labels, double f1, List<Check> checks) {}

    /** An estimate of precision or recall. */
    private record Check(Estimate estimate, double truth) {
        boolean holds() {
            return estimate.low() <= truth && truth <= estimate.high();
        }
    }

    private final MatchingSet set;
    private final List<Reading> readings = new ArrayList<>();
    private final List<Double> seconds = new ArrayList<>();
    private double kept;

    private MatchingBenchmark(MatchingSet set) {
        this.set = set;
    }

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            System.err.println("usage: scripts/benchmark matching DATA [SEEDS [SET...]]");
            System.exit(2);
        }
        Path data = Path.of(args[0]);
        int seeds = args.length > 1 ? Integer.parseInt(args[1]) : USUAL_SEEDS;
        List<Path> folders;
        try (Stream<Path> all = args.length > 2
                ? Stream.of(args).skip(2).map(data::resolve)
                : Files.list(data).filter(Files::isDirectory).sorted()) {
            folders = all.toList();
        }
        System.out.println(
                "| set | F1, no labels | 100 | 300 | blocking keeps | batch, median s | longest | intervals that hold | mean width | mean error |");
        System.out.println("| --- ".repeat(10) + "|");
        for (Path folder : folders) {
            MatchingBenchmark benchmark = new MatchingBenchmark(MatchingSet.read(folder));
            for (int seed = 1; seed <= seeds; seed++) {
                benchmark.run(folder, seed);
            }
            benchmark.print(folder.getFileName().toString());
        }
    }

    private void run(Path folder, int seed) throws IOException {
        try (Labelling labelling = new Labelling(folder, set, seed)) {
            for (int labels : LABELS) {
                labelling.labelUpTo(labels);
                Labelling.Shown shown = labelling.show();
                List<Double> truths = List.of(set.precision(shown.pairs()), set.recall(shown.pairs()));
                List<Check> checks = IntStream.range(0, shown.estimates().size())
                        .mapToObj(at -> new Check(shown.estimates().get(at), truths.get(at)))
                        .toList();
                readings.add(new Reading(labels, set.f1(shown.pairs()), checks));
            }
            seconds.addAll(labelling.seconds);
            if (seed == MatchTerms.USUAL.seed()) {
                kept = keptByBlocking(labelling.labels);
            }
        }
    }

    /** The share of true pairs that are candidates and pass the learned rules. The API lists none, so this asks the job. */
    private double keptByBlocking(List<Label> labels) throws IOException {
        try (Scratch stages = new Scratch()) {
            MatchJob job = new MatchJob(
                    set.corpus(), MatchTerms.USUAL, stages.folder(), new Work(Progress.NONE, new Cancellation()));
            PairList truth = set.truth();
            return IntStream.range(0, truth.size())
                            .filter(at -> job.evidence(labels, truth.left(at), truth.right(at))
                                    .chance()
                                    .isPresent())
                            .count()
                    / (double) truth.size();
        }
    }

    private void print(String name) {
        StringBuilder line = new StringBuilder("| " + name + " |");
        for (int labels : LABELS) {
            List<Reading> alike = readings.stream()
                    .filter(reading -> reading.labels() == labels)
                    .toList();
            line.append(String.format(Locale.ROOT, " %.3f |", mean(alike, Reading::f1)));
        }
        List<Double> times = seconds.stream().sorted().toList();
        List<Check> checks =
                readings.stream().flatMap(reading -> reading.checks().stream()).toList();
        System.out.printf(
                Locale.ROOT,
                "%s %.3f | %.2f | %.2f | %d of %d | %.2f | %.3f |%n",
                line,
                kept,
                times.isEmpty() ? Double.NaN : times.get(times.size() / 2),
                times.isEmpty() ? Double.NaN : times.get(times.size() - 1),
                checks.stream().filter(Check::holds).count(),
                checks.size(),
                mean(checks, check -> check.estimate().high() - check.estimate().low()),
                mean(checks, check -> Math.abs(check.estimate().value() - check.truth())));
    }

    private static <T> double mean(List<T> items, ToDoubleFunction<T> figure) {
        return items.stream().mapToDouble(figure).average().orElse(Double.NaN);
    }
}
