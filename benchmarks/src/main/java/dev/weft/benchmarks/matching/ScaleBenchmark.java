package dev.weft.benchmarks.matching;

import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.StageClock;
import dev.weft.benchmarks.Timing;
import dev.weft.mediator.AskOptions;
import dev.weft.mediator.Labeller;
import dev.weft.mediator.MatchRequest;
import dev.weft.mediator.Matches;
import dev.weft.mediator.PairQuestion;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Creates, labels and reads a match of two tables of generated people, at each of some sizes. */
public final class ScaleBenchmark {
    private static final int WARM_UP_ROWS = 20_000;
    private static final int BATCHES = 3;
    private static final int BATCH = 20;

    private ScaleBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.print("To warm up: ");
        measure(WARM_UP_ROWS);
        Timing.atSizes(arguments, ScaleBenchmark::measure, "50000", "500000");
    }

    private static double measure(int rows) throws IOException {
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder().resolve("workspace"))) {
            Path files = Files.createDirectory(scratch.folder().resolve("files"));
            Population.write(files, rows);
            weft.add("f", files.toString(), new Cancellation()).close();

            StageClock clock = new StageClock();
            Matches matches = weft.matches(clock, new Cancellation());
            matches.create(MatchRequest.of("same", "f.left", "f.right")).close();
            double guessed = f1(weft, clock, rows);
            clock.stop();
            double first = clock.total();
            label(matches.labeller("same", Optional.empty()), clock);
            double learned = f1(weft, clock, rows);
            clock.stop();

            System.out.printf(
                    Locale.ROOT,
                    "2 x %,d rows in %.1f s, %,.0f records/s: F1 %.3f after %.1f s with no labels, %.3f with %d%n  %s%n",
                    rows,
                    clock.total(),
                    2 * rows / clock.total(),
                    guessed,
                    first,
                    learned,
                    BATCHES * BATCH,
                    clock);
            return clock.total();
        }
    }

    private static void label(Labeller labeller, StageClock clock) {
        for (int batch = 0; batch < BATCHES; batch++) {
            clock.update("Opening the match", 0, 1);
            for (PairQuestion question :
                    labeller.questions(AskOptions.of(BATCH)).questions()) {
                labeller.answer(question.id(), question.leftId().equals(question.rightId()));
            }
        }
    }

    private static double f1(Weft weft, StageClock clock, int rows) {
        clock.update("Reading the result", 0, 1);
        long found = 0;
        long right = 0;
        try (Result pairs = weft.sql("TABLE same", SqlOptions.DEFAULT.withProgress(clock), new Cancellation())) {
            while (pairs.next()) {
                found++;
                right += Objects.equals(pairs.get(0), pairs.get(1)) ? 1 : 0;
            }
        }
        return 2.0 * right / (found + Population.inBoth(rows));
    }
}
