package dev.weft.benchmarks.review;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.Scratch;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** How many cells of a skewed join's result one worksheet of 30 answers mends. The argument is the number of seeds. */
public final class ReviewBenchmark {
    private static final int BUDGET = 30;

    private ReviewBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        System.out.println("seed  wrong  best 30  review  share  30 random cells  30 random wrong cells");
        for (int seed = 1; seed <= (arguments.length > 0 ? Integer.parseInt(arguments[0]) : 5); seed++) {
            run(seed);
        }
    }

    private static void run(int seed) throws IOException {
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder().resolve("workspace"))) {
            Path files = Files.createDirectory(scratch.folder().resolve("files"));
            SkewedShop shop = new SkewedShop(files, seed);
            weft.add("shop", files.toString(), new Cancellation()).close();
            weft.profile(List.of(), false, Progress.NONE, new Cancellation());
            long before = rightCells(weft, shop);
            Oracle.answer(
                    weft,
                    SkewedShop.QUERY,
                    BUDGET,
                    shop::truth,
                    scratch.folder().resolve("worksheet.csv"));
            long mended = rightCells(weft, shop) - before;
            long wrong = shop.damage.values().stream().mapToLong(cells -> cells).sum();
            long best = shop.damage.values().stream()
                    .sorted(Comparator.reverseOrder())
                    .limit(BUDGET)
                    .mapToLong(cells -> cells)
                    .sum();
            System.out.printf(
                    Locale.ROOT,
                    "%4d %6d %8d %7d %5.0f%% %16.1f %22.1f%n",
                    seed,
                    wrong,
                    best,
                    mended,
                    100.0 * mended / best,
                    (double) wrong * BUDGET / shop.cells(),
                    (double) wrong * BUDGET / shop.damage.size());
        }
    }

    private static long rightCells(Weft weft, SkewedShop shop) {
        long right = 0;
        try (Result result = weft.sql(SkewedShop.QUERY, new Cancellation())) {
            while (result.next()) {
                List<String> expected = Objects.requireNonNull(shop.result.get(String.valueOf(result.get(0))));
                for (int column = 0; column < expected.size(); column++) {
                    right += expected.get(column).equals(String.valueOf(result.get(column))) ? 1 : 0;
                }
            }
        }
        return right;
    }
}
