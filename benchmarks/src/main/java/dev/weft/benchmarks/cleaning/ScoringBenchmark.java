package dev.weft.benchmarks.cleaning;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.Scratch;
import dev.weft.benchmarks.Timing;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;

/** Times the scoring of a table with planted errors at two sizes, one ten times the other. */
public final class ScoringBenchmark {
    private static final List<String> STATUSES = List.of("ordered", "packed", "shipped", "delivered", "returned");

    private ScoringBenchmark() {}

    /** Takes the smaller number of rows, which is 100,000 if left out. */
    public static void main(String[] arguments) throws Exception {
        int rows = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100_000;
        System.out.println("| rows | seconds | rows a second |");
        System.out.println("| --- | --- | --- |");
        double smaller = seconds(rows);
        double larger = seconds(10 * rows);
        System.out.printf(Locale.ROOT, "%nTen times the rows take %.1f times as long.%n", larger / smaller);
    }

    private static double seconds(int rows) throws Exception {
        try (Scratch scratch = new Scratch();
                Weft weft = Weft.open(scratch.folder())) {
            Path data = Files.createDirectory(scratch.folder().resolve("data"));
            write(data.resolve("orders.csv"), rows);
            weft.add("data", data.toString(), new Cancellation()).close();
            Path scores = scratch.folder().resolve(".weft/cache/sources/data/scores");
            double seconds = Timing.warmSeconds(3, () -> {
                weft.errors("data.orders", 1, new Cancellation()).toList();
                MoreFiles.deleteRecursively(scores, RecursiveDeleteOption.ALLOW_INSECURE);
            });
            System.out.printf(Locale.ROOT, "| %,d | %.2f | %,.0f |%n", rows, seconds, rows / seconds);
            return seconds;
        }
    }

    /** Ten columns with three dependencies. One row in twenty has a damaged cell. */
    private static void write(Path file, int rows) throws IOException {
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("order_id,customer_id,customer,zip,city,status,ordered_on,quantity,amount,reference\n");
            for (int row = 1; row <= rows; row++) {
                int customer = random.nextInt(rows / 10);
                int zip = customer % 2_000;
                String[] cells = {
                    String.valueOf(row),
                    String.valueOf(customer),
                    word(customer) + " " + word(customer + 7),
                    String.valueOf(10_000 + zip),
                    word(zip % 300),
                    STATUSES.get(random.nextInt(STATUSES.size())),
                    LocalDate.of(2020, 1, 1).plusDays(random.nextInt(1_500)).toString(),
                    String.valueOf(1 + random.nextInt(20)),
                    String.format(Locale.ROOT, "%.2f", Math.exp(4 + random.nextGaussian())),
                    String.format(Locale.ROOT, "R-%08d", random.nextInt(100_000_000))
                };
                if (random.nextInt(20) == 0) {
                    int column = 2 + random.nextInt(8);
                    cells[column] = random.nextBoolean() ? "" : cells[column] + "x";
                }
                out.write(String.join(",", cells) + "\n");
            }
        }
    }

    private static String word(int seed) {
        return new SplittableRandom(seed)
                .ints(7, 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
